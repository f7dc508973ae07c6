package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.conformance.Baseline;
import io.jenkins.plugins.devicebenchmark.core.conformance.Coverage;
import io.jenkins.plugins.devicebenchmark.core.conformance.Expectations;
import io.jenkins.plugins.devicebenchmark.core.conformance.NamePatterns;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunKey;
import io.jenkins.plugins.devicebenchmark.core.conformance.Slice;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunSources;
import io.jenkins.plugins.devicebenchmark.core.deqp.CaseList;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.runner.conformance.Assignment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** Which conformance cases to run. */
final class CaseListOptions {
    @Option(
            names = "--case-list",
            required = true,
            paramLabel = "FILE",
            description = "The cases: a name on each line, or a trie.")
    private Path list;

    @Option(names = "--name", paramLabel = "NAME", description = "What to call the run. Default: the name of the list.")
    private Optional<String> name = Optional.empty();

    @Option(
            names = "--cases",
            paramLabel = "GLOB",
            split = ",",
            description = "Only the cases of the list that match, such as '*.shaders.*'.")
    private List<String> globs = new ArrayList<>();

    @Option(
            names = "--fraction",
            paramLabel = "[K/]N",
            description = "Only every Nth case, from the Kth on. The rates are marked as of a part.")
    private String fraction = "1";

    @Option(
            names = "--shard",
            paramLabel = "K/N",
            description = "This machine's share of the cases. 'conformance report' joins the shards.")
    private String shard = "1/1";

    @Option(
            names = "--skips",
            paramLabel = "FILE",
            description = "Regular expressions for cases not to run, as deqp-runner has them. Repeatable.")
    private List<Path> skips = new ArrayList<>();

    @Option(
            names = "--skip-names",
            paramLabel = "FILE",
            description = "The exact names of cases not to run. Repeatable.")
    private List<Path> skipNames = new ArrayList<>();

    @Option(names = "--retries", paramLabel = "N", description = "How often to run a surprise again. Default: 1.")
    private int retries = 1;

    Assignment assignment(
            Expectations expectations, Function<RunKey, Optional<Baseline>> baseline, Quarantine quarantine) {
        Slice part = Slice.parse("--fraction", fraction, true);
        Slice share = Slice.parse("--shard", shard, false);
        List<Glob> wanted = globs.stream().map(String::strip).map(Glob::new).toList();
        List<String> chosen = part.of(CaseList.read(list).stream()
                .filter(one -> wanted.isEmpty() || wanted.stream().anyMatch(glob -> glob.matches(one)))
                .toList());
        List<String> words = new ArrayList<>(wanted.stream().map(Glob::pattern).toList());
        if (part.count() > 1) {
            words.add("fraction " + part);
        }
        if (chosen.isEmpty()) {
            throw new InputException("No case of " + list + " is left by " + String.join(", ", words)
                    + ". Check --cases and --fraction.");
        }
        Assignment assignment = new Assignment(
                name.orElse(RunSources.suiteOf(list)).strip(),
                String.join(", ", words),
                Coverage.of(chosen, share),
                share.of(chosen),
                NamePatterns.read(skips, skipNames),
                expectations,
                baseline,
                quarantine,
                Arguments.inRange("--retries", retries, 0, 10));
        assignment.keyOn(SeriesKey.UNKNOWN_PROFILE);
        return assignment;
    }
}
