package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.Command;

/** {@code devbench conformance}. */
@Command(
        name = "conformance",
        description = "Runs dEQP or the Khronos CTS through crashes and reboots, and gives its rates.",
        subcommands = {ConformanceRunCommand.class, ConformanceReportCommand.class, ConformanceQuarantineCommand.class},
        footer = {
            "  devbench conformance run --binary glcts --case-list gl33-main.txt --out results",
            "  devbench conformance report TestResults.qpa --json",
            "  devbench conformance quarantine --clear 'KHR-GL33.clip_distance.*'"
        })
final class ConformanceGroup {

    /** A failure comes before an incomplete run, as a regression does. */
    static int exitStatus(List<RunVerdict> verdicts, Predicate<RunVerdict> finished) {
        if (verdicts.stream().anyMatch(verdict -> verdict.newFailures() > 0)) {
            return ExitStatus.REGRESSION;
        }
        return !verdicts.isEmpty() && verdicts.stream().allMatch(finished) ? ExitStatus.OK : ExitStatus.INCOMPLETE;
    }
}
