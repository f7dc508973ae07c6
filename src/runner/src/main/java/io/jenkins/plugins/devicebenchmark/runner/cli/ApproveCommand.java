package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.importer.InputFile;
import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code devbench approve}. */
@Command(
        name = "approve",
        description = "Approves results as the thresholds for later runs. A subject that they kept becomes the"
                + " approved control. The runs of several results are pooled; five runs are recommended.",
        footer = {
            "  devbench approve before --store thresholds --reason \"Driver 24.1\"",
            "  devbench approve monday tuesday --series 'compiler.*' --store thresholds --reason \"New optimiser\""
        })
final class ApproveCommand extends LedgerCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "RESULTS",
            description = "Folders or files of results, or candidates.json files.")
    private List<Path> sources;

    @Option(
            names = "--digest",
            paramLabel = "SHA256",
            description = "Refuse unless the candidates have this digest. Give one for each of RESULTS, in order.")
    private List<String> digests = new ArrayList<>();

    @Mixin
    private SeriesOptions series;

    @Override
    boolean founds() {
        return true;
    }

    @Override
    LedgerEntry<?, ?> act(Administration administration) throws IOException {
        if (!digests.isEmpty() && digests.size() != sources.size()) {
            throw new InputException("Give one --digest for each of the " + sources.size() + " results, or none.");
        }
        List<Artifact> candidates = sources.stream()
                .map(source -> candidates(source, series::includes, this::warn))
                .toList();
        for (int index = 0; index < digests.size(); index++) {
            candidates.get(index).requireDigest(digests.get(index));
        }
        return administration.approve(
                candidates.stream().map(one -> one.masked(secrets().get())).toList(), series::includes);
    }

    static Artifact candidates(Path source, Predicate<SeriesKey> chosen, Consumer<String> warn) {
        String name = source.toString();
        if (Files.isRegularFile(source) && name.toLowerCase(Locale.ROOT).endsWith(".json")) {
            if (InputFile.use(source, name, InputFile::holdsThresholds)) {
                // A run writes its candidates into a folder beside its subjects.
                Path subjects = source.toAbsolutePath().resolve("../../" + Archive.SUBJECTS);
                return new Artifact(name, TextFiles.readBytes(source))
                        .withSubjects(List.of(new SubjectStore(subjects.normalize())));
            }
        }
        Results results = ResultFolder.read(source, warn);
        Thresholds candidates = Thresholds.candidates(results);
        for (Series one : results.series()) {
            Optional<Threshold> candidate = candidates.find(one.key());
            if (chosen.test(one.key()) && candidate.filter(Threshold::hasRuns).isEmpty()) {
                warn.accept((candidate.isEmpty() ? "Left out " : "Only the subject, and no run, is approved for ")
                        + one.key().label() + " of " + name + ": "
                        + one.problem().map(Problem::message).orElse("it has no undisturbed samples that count."));
            }
        }
        return Artifact.of(name, candidates)
                .withSubjects(results.subjects().isEmpty() ? List.of() : ResultFolder.subjects(source));
    }
}
