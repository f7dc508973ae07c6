package io.jenkins.plugins.devicebenchmark.runner.cli;

import picocli.CommandLine.Command;

/** {@code devbench conformance}. */
@Command(
        name = "conformance",
        description = "Runs dEQP or the Khronos CTS, continues after crashes and reboots, and reports the pass rates.",
        subcommands = {ConformanceRunCommand.class, ConformanceReportCommand.class, ConformanceQuarantineCommand.class},
        footer = {
            "  devbench conformance run --binary glcts --case-list gles3-khr-main.txt --out results",
            "  devbench conformance report TestResults.qpa --json",
            "  devbench conformance quarantine --clear 'KHR-GL33.clip_distance.*'"
        })
final class ConformanceGroup {}
