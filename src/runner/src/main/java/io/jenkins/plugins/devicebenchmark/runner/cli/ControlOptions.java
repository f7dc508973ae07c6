package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.core.subject.Secrets;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import io.jenkins.plugins.devicebenchmark.core.threshold.Ledger;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ApprovedControls;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ControlChoice;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ManagedBench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.PairSchedule;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Payload;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The control of a {@code run} command, and the keeping of its own subject. */
final class ControlOptions {
    private static final String APPROVED = "approved";

    @Option(
            names = "--control",
            paramLabel = "approved",
            description = "Measure in turn with the subject that is approved in --reference. Implies --keep-subject.")
    private Optional<String> control = Optional.empty();

    @Option(
            names = "--keep-subject",
            description =
                    "Keep the library, variables, files, APKs, command and work with the results, so that approval takes them in.")
    private boolean keepSubject;

    @Option(
            names = "--control-gl-library",
            paramLabel = "FILE",
            description = "Measure in turn with a control that has this library.")
    private Optional<Path> library = Optional.empty();

    @Option(
            names = "--control-env",
            paramLabel = "KEY=VALUE",
            description = "A variable that the control has instead. Repeatable.")
    private List<String> variables = new ArrayList<>();

    @Option(
            names = "--control-push",
            paramLabel = "LOCAL=REMOTE",
            description = "A file or folder that the control has instead. Repeatable.")
    private List<String> pushes = new ArrayList<>();

    @Option(
            names = "--control-install",
            paramLabel = "APK",
            description = "An app that the control has instead. Repeatable.")
    private List<Path> apks = new ArrayList<>();

    @Option(names = "--control-command", paramLabel = "CMD", description = "The control's --command.")
    private Optional<String> command = Optional.empty();

    @Option(names = "--control-work", paramLabel = "PERCENT", description = "The control's --work.")
    private Optional<Integer> work = Optional.empty();

    @Option(
            names = "--pair-budget",
            paramLabel = "SECONDS",
            description =
                    "The most time to spend on pairs. Default: 15 times what the two full-length runs took, and at least 300.")
    private Optional<Integer> pairBudget = Optional.empty();

    @Option(
            names = "--secret",
            paramLabel = "NAME",
            description = "A variable whose value neither the results nor a kept subject may hold. Repeatable.")
    private List<String> secrets = new ArrayList<>();

    @Option(
            names = "--subjects",
            paramLabel = "DIR",
            hidden = true,
            description = "Where approved subjects are, if not in --reference.")
    private Optional<Path> subjects = Optional.empty();

    /** Before anybody waits for a device. An option without effect would compare the candidate with itself. */
    void check(Pairable benchmark, Optional<Path> reference) {
        given().forEach((part, option) -> {
            if (control.isPresent()) {
                throw new InputException("--control and " + option + " each name a control. Give one of them.");
            }
            if (!benchmark.parts().contains(part)) {
                throw new InputException(
                        option
                                + " cannot change what this benchmark measures, so both sides would be the same. Leave it out.");
            }
        });
        if (control.filter(word -> !APPROVED.equalsIgnoreCase(word.strip())).isPresent()) {
            throw new InputException("--control must be '" + APPROVED + "', not '" + control.get()
                    + "'. Name any other control by what it replaces, as with --control-gl-library.");
        }
        if (control.isPresent() && reference.isEmpty()) {
            throw new InputException(
                    "--control approved needs --reference: the store in which a subject was approved.");
        }
        if (pairBudget.isPresent() && !wantsControl()) {
            throw new InputException("--pair-budget applies only with a control. Give one, or leave it out.");
        }
        pairBudget.ifPresent(seconds -> Arguments.inRange("--pair-budget", seconds, 1, Integer.MAX_VALUE));
        Arguments.environment("--control-env", variables);
        command.ifPresent(line -> Workload.requireCommand("--control-command", line));
        work.ifPresent(percent -> Workload.requireWork("--control-work", percent));
        library.ifPresent(file -> Arguments.requireFile("--control-gl-library", file));
        payload();
    }

    boolean wantsControl() {
        return control.isPresent() || !given().isEmpty();
    }

    PairSchedule pairing(boolean partOfBuild) {
        return new PairSchedule(pairBudget.map(Duration::ofSeconds), partOfBuild);
    }

    /** @param own the candidate's, as far as they are known */
    Secrets secrets(Map<String, String> own) {
        Map<String, String> known = new HashMap<>(System.getenv());
        known.putAll(own);
        return new Secrets(Set.copyOf(secrets), known);
    }

    /** Keeps the candidate if that is wanted, and returns the facts that say so. */
    Map<String, String> keep(Pairable benchmark, ManagedBench bench, Path out, Progress progress) {
        if (!keepSubject && control.isEmpty()) {
            return Map.of();
        }
        Subject subject = benchmark.subject(bench.subject());
        Secrets known = secrets(subject.variables());
        subject.variables().forEach((name, value) -> {
            if (known.includes(name, value)) {
                progress.say(
                        name
                                + " is a secret, and is kept by its name alone. A control gets today's value, so a change in it is not compared.");
            }
        });
        SubjectStore store = new SubjectStore(out.resolve(Archive.SUBJECTS));
        return Map.of(
                Series.SUBJECT, store.keep(subject, bench.device().platform().id(), Set.copyOf(secrets)));
    }

    /** @param scratch for the files of approved subjects */
    Function<Series, Optional<ControlChoice>> controls(
            Pairable benchmark, ManagedBench bench, Judge judge, Optional<Path> reference, Path scratch) {
        Subject candidate = benchmark.subject(bench.subject());
        if (control.isPresent()) {
            Path store = reference.orElseThrow();
            SubjectStore approved = subjects.map(SubjectStore::new)
                    .orElseGet(() -> Ledger.exists(store)
                            ? new Ledger(store).subjects()
                            : new SubjectStore(store.resolve(Archive.SUBJECTS)));
            return new ApprovedControls(
                    approved, judge, benchmark.findsSeries(), bench.device().platform(), candidate, scratch)::of;
        }
        if (!apks.isEmpty() && candidate.apks().isEmpty()) {
            throw new InputException(
                    "--control-install needs the candidate's APK in --install, or it could not be put back.");
        }
        Subject parts = new Subject(
                library,
                Arguments.environment("--control-env", variables),
                Map.of(),
                apks,
                command,
                work.map(OptionalInt::of).orElse(OptionalInt.empty()));
        ControlChoice choice = new Given(
                name(parts), candidate.replacing(parts).withFiles(payload().files(bench.device(), candidate.files())));
        return series -> Optional.of(choice);
    }

    private Payload payload() {
        apks.forEach(apk -> Arguments.requireFile("--control-install", apk));
        return new Payload(
                apks,
                pushes.stream()
                        .map(text -> Arguments.push("--control-push", text))
                        .toList());
    }

    private Map<Pairable.Part, String> given() {
        Map<Pairable.Part, String> given = new EnumMap<>(Pairable.Part.class);
        library.ifPresent(file -> given.put(Pairable.Part.LIBRARY, "--control-gl-library"));
        variables.forEach(variable -> given.put(Pairable.Part.VARIABLES, "--control-env"));
        pushes.forEach(push -> given.put(Pairable.Part.FILES, "--control-push"));
        apks.forEach(apk -> given.put(Pairable.Part.APKS, "--control-install"));
        command.ifPresent(line -> given.put(Pairable.Part.COMMAND, "--control-command"));
        work.ifPresent(percent -> given.put(Pairable.Part.WORK, "--control-work"));
        return given;
    }

    /** Values and commands are left out, because they may hold secrets. */
    private String name(Subject parts) {
        return Stream.of(
                        library.stream().map(file -> "the library " + file.getFileName()),
                        parts.variables().keySet().stream().map(name -> "its own " + name),
                        payload().pushes().stream().map(push -> "its own " + push.remote()),
                        apks.stream().map(apk -> String.valueOf(apk.getFileName())),
                        command.stream().map(line -> "its own command"),
                        work.stream().map(percent -> percent + "% work"))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", ", "the same set-up with ", ""));
    }

    /** A control that the options describe. */
    private record Given(String name, Subject open) implements ControlChoice {
        @Override
        public Optional<String> approved() {
            return Optional.empty();
        }
    }
}
