package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.importer.ImportBatch;
import io.jenkins.plugins.devicebenchmark.core.importer.PublishedFiles;
import io.jenkins.plugins.devicebenchmark.core.importer.WorkspaceSearch;
import io.jenkins.plugins.devicebenchmark.core.model.Commit;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.ReadingOptions;
import io.jenkins.plugins.devicebenchmark.core.origin.Invocation;
import io.jenkins.plugins.devicebenchmark.core.origin.Origin;
import io.jenkins.plugins.devicebenchmark.core.origin.OriginJson;
import io.jenkins.plugins.devicebenchmark.core.secret.Masking;
import io.jenkins.plugins.devicebenchmark.core.view.Figures;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench import}. */
@Command(
        name = "import",
        description = {
            "Reads the result files of other benchmark tools, and detects their format.",
            "--format lists the formats. judge, approve and report take these files too."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  devbench import app-benchmarkData.json --json",
            "  devbench import jmh-1.json jmh-2.json --profile ci-large --exclude '*.p0.*' --out after",
            "  devbench import --within . '**/*-benchmarkData.json' --out after"
        })
final class ImportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A series in several files has a run from each.")
    private List<String> files;

    @Option(names = "--json", description = "Print the results document.")
    private boolean json;

    @Option(names = "--out", paramLabel = "DIR", description = "Write it to DIR/results.json.")
    private Path out;

    @Option(names = "--append", description = "Keep the other series that DIR holds.")
    private boolean append;

    @Mixin
    private final Flags reading = new Flags(ReadingOptions.ALL);

    @Mixin
    private CommitOptions commitOptions;

    @Option(names = "--profile", paramLabel = "NAME", description = "The class of device that the results are from.")
    private String profile;

    @Option(
            names = "--within",
            paramLabel = "FOLDER",
            description = "Each FILE is a pattern such as **/*.json, which finds nothing outside this folder.")
    private Path within;

    @Option(
            names = "--published",
            paramLabel = "FILE",
            description = "Keep a record there of the files that were imported. One that has not been written since"
                    + " an earlier import counts as missing.")
    private Optional<Path> publishedFile = Optional.empty();

    /** Imports with one publisher, such as those of one build, may read a file twice. */
    @Option(names = "--publisher", hidden = true)
    private String publisher = "the import of " + Instant.now();

    /** Where to write which file gave which series, and the traces that it names. */
    @Option(names = "--origin", hidden = true)
    private Optional<Path> originFile = Optional.empty();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (append && out == null) {
            throw new InputException("--append adds to the folder of --out. Name that folder, or leave --append out.");
        }
        CallSecrets secrets = CallSecrets.of(command);
        if (profile != null) {
            secrets.requireNoneIn(LabOptions.PROFILE, profile);
        }
        List<Commit> commits = commitOptions.named();
        ImportBatch batch = new ImportBatch(ReadingOptions.of(reading.read(), profile));
        Optional<OutputFile> record = publishedFile.map(path -> new OutputFile("--published", path));
        Optional<PublishedFiles> published = publishedFile.map(PublishedFiles::read);
        find(batch)
                .forEach((source, file) -> published
                        .flatMap(earlier -> earlier.claim(file, source, publisher))
                        .ifPresentOrElse(why -> batch.miss(source, why), () -> batch.add(file, source)));
        Results results = secrets.mask(batch.results().withCommits(commits));
        PrintWriter err = command.commandLine().getErr();
        batch.notes().forEach(err::println);
        batch.errors().forEach(error -> err.println("devbench: " + error));
        if (out != null) {
            new OutputFolder(out, append, secrets, List.of()).saveUnjudged(results);
        }
        if (record.isPresent()) {
            record.get().write(published.orElseThrow().text());
        }
        if (originFile.isPresent()) {
            new OutputFile("--origin", originFile.get())
                    .write(OriginJson.write(new Origin(Invocation.NONE, batch.sources(new Masking(secrets.get())))));
        }
        if (batch.readAny()) {
            print(results);
        }
        if (!batch.errors().isEmpty()) {
            return ExitStatus.BAD_INPUT;
        }
        List<Series> unmeasured = results.series().stream()
                .filter(one -> one.problem().isPresent() || one.value().isEmpty())
                .toList();
        if (json) {
            unmeasured.forEach(one -> err.println("devbench: " + line(one)));
        }
        return unmeasured.isEmpty() ? ExitStatus.OK : ExitStatus.INCOMPLETE;
    }

    private Map<String, Path> find(ImportBatch batch) throws IOException {
        if (within != null) {
            return WorkspaceSearch.find(within, String.join(",", files), batch);
        }
        Map<String, Path> named = new LinkedHashMap<>();
        for (String file : files) {
            try {
                named.put(file, Path.of(file));
            } catch (InvalidPathException e) {
                batch.fail(file, file + " is no path that this system can open. For a pattern, add --within FOLDER.");
            }
        }
        return named;
    }

    private void print(Results results) {
        PrintWriter printed = command.commandLine().getOut();
        if (json) {
            printed.print(ResultsJson.write(results));
        } else if (out == null) {
            results.series().forEach(series -> printed.println(line(series)));
        } else {
            printed.println("Imported " + results.series().size() + " series.");
        }
    }

    private static String line(Series series) {
        int samples =
                series.runs().stream().mapToInt(run -> run.samples().size()).sum();
        String measured = series.value().isEmpty()
                ? "not measured"
                : Figures.quantity(series.value(), series.metric().unit()) + " ("
                        + Words.of(series.metric().better()) + " is better; runs: "
                        + series.runs().size() + ", samples: " + samples + ")";
        return series.key().label() + ": " + measured
                + series.problem().map(problem -> "; " + problem.message()).orElse("");
    }
}
