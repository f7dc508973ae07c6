package io.jenkins.plugins.devicebenchmark.runner.latency;

import io.jenkins.plugins.devicebenchmark.core.importer.tool.Instrumentation;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentationReader;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentedTest;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.Framework;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.workload.Inspection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The metrics of an Android instrumentation. Each test is a launch in a process of its own, so a crash or a lost
 * device costs only that test, and only what looks worse is run again.
 */
public final class InstrumentedLatency implements Pairable {
    private static final String TEST = "test";
    private static final int DIGEST_LENGTH = 12;
    private static final Duration LISTING_LIMIT = Duration.ofMinutes(5);

    private final Suite suite;
    private final List<String> patterns;
    private final Map<String, String> request;
    private final Set<TestChoice.Test> withoutMetrics = new HashSet<>();
    private final Set<String> leftOut = new HashSet<>();
    private final Map<SeriesKey, Kind> kinds = new HashMap<>();
    private Optional<Listing> listing = Optional.empty();

    private record Listing(TestRunner runner, TestChoice choice) {}

    /** @param patterns of classes or {@code CLASS#METHOD} */
    public InstrumentedLatency(Suite suite, List<String> patterns) {
        this.suite = suite;
        this.patterns = List.copyOf(patterns);
        this.request =
                Map.of(Series.REQUEST, Digest.of(suite.identity() + patterns).substring(0, DIGEST_LENGTH));
    }

    /** Only the device knows the tests. This series carries what keeps them from being listed. */
    @Override
    public List<Series> plan(String profile) {
        return List.of(Series.of(SeriesKey.of(profile, "latency.instrumentation"), Repetition.MILLISECONDS)
                .withFacts(request));
    }

    @Override
    public List<Series> prepare(Bench bench, Progress progress) throws LabFault, InterruptedException {
        return bench.measure(() -> {
            Device device = bench.device();
            Framework.requireUser(device);
            TestRunner runner = TestRunner.find(device, suite.install(device, progress), suite.apks());
            runner.requireOwn(device, suite.arguments().values());
            AmInstrument.Launch launch = new AmInstrument(device, runner, suite.arguments()).list(LISTING_LIMIT);
            if (launch.problem().isPresent()) {
                return trouble(bench, launch.problem().get());
            }
            if (launch.output().tests().isEmpty()) {
                return trouble(
                        bench, Problem.error(runner.component() + " has no tests. Check the APK and the arguments."));
            }
            TestChoice choice = new TestChoice(launch.output().tests(), patterns, !suite.mayFilter());
            listing = Optional.of(new Listing(runner, choice));
            if (choice.tests().isEmpty()) {
                return trouble(bench, Problem.error("all chosen tests are marked to be ignored. Choose others."));
            }
            return choice.tests().stream()
                    .map(test -> Series.of(key(bench.profile(), test.name()), Repetition.MILLISECONDS)
                            .withFacts(request)
                            .withFacts(Map.of(TEST, test.id())))
                    .toList();
        });
    }

    @Override
    public boolean findsSeries() {
        return true;
    }

    @Override
    public List<Selection> asked(String profile) {
        return listing.map(known -> known.choice.namePatterns().stream()
                        .map(pattern -> Selection.of(key(profile, pattern)))
                        .toList())
                .orElseGet(() -> Pairable.super.asked(profile));
    }

    @Override
    public List<List<Series>> batches(List<Series> planned) {
        return List.copyOf(grouped(planned, series -> testOf(series).filter()).values());
    }

    @Override
    public Duration estimate(List<Series> batch) {
        return suite.typicalTest().multipliedBy(grouped(batch, this::testOf).size());
    }

    @Override
    public List<Series> launch(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        return launch(bench, batch, suite, progress);
    }

    @Override
    public Set<Part> parts() {
        return Set.of(Part.FILES, Part.APKS);
    }

    @Override
    public Subject subject(Subject provisioned) {
        return provisioned.plusApks(suite.apks());
    }

    @Override
    public List<Series> launchHalf(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        return launch(bench, Pairable.bare(batch), suite.ofHalf(), progress);
    }

    private List<Series> launch(Bench bench, List<Series> batch, Suite run, Progress progress)
            throws LabFault, InterruptedException {
        Framework.requireUser(bench.device());
        AmInstrument am = new AmInstrument(bench.device(), listing.orElseThrow().runner, run.arguments());
        TestChoice.Test first = testOf(batch.get(0));
        int tests = listing.orElseThrow().choice.launchedWith(first);
        AmInstrument.Launch launch = am.run(first.filter(), run.limitOfOneTest().multipliedBy(tests));
        RawSamples samples = am.takeSamples(progress);
        List<Series> results = new ArrayList<>();
        boolean blamed = false;
        for (Map.Entry<TestChoice.Test, List<Series>> asked :
                grouped(batch, this::testOf).entrySet()) {
            TestChoice.Test test = asked.getKey();
            Optional<InstrumentedTest> reported =
                    launch.output().tests().stream().filter(test::is).findFirst();
            Optional<Problem> problem = problem(launch, reported);
            blamed |= problem.isPresent();
            reported.ifPresent(one -> tellLeftOut(one, progress));
            List<Series> found =
                    problem.isPresent() ? List.of() : seriesOf(bench, test, reported.orElseThrow(), samples);
            Optional<Problem> cause = problem.or(
                    () -> found.isEmpty() ? noMetrics(test, reported.orElseThrow(), progress) : Optional.empty());
            cause.ifPresent(known -> asked.getValue().forEach(series -> results.add(series.withProblem(known))));
            results.addAll(found);
        }
        if (!blamed) {
            launch.problem().ifPresent(problem -> results.addAll(trouble(bench, problem)));
        }
        return results;
    }

    private static Optional<Problem> problem(AmInstrument.Launch launch, Optional<InstrumentedTest> test) {
        if (test.isPresent()) {
            boolean unfinished = test.get().status() == InstrumentedTest.Status.UNFINISHED;
            return (unfinished ? launch.problem() : Optional.<Problem>empty()).or(test.get()::problem);
        }
        Instrumentation output = launch.output();
        if (output.ending() == Instrumentation.Ending.COMPLETE) {
            // The set-up of a class fails under a name that is no test's.
            return output.tests().stream()
                    .flatMap(other -> other.problem().stream())
                    .findFirst()
                    .or(() -> Optional.of(
                            Problem.missing("the runner listed this test, but did not run it. See logcat.")));
        }
        return launch.problem()
                .map(whole -> output.tests().isEmpty() || whole.cause() != Problem.Cause.ERROR
                        ? whole
                        : Problem.missing("it was not reached, because " + whole.message()));
    }

    private List<Series> seriesOf(Bench bench, TestChoice.Test test, InstrumentedTest reported, RawSamples samples) {
        List<Series> all = new ArrayList<>();
        for (Series found : samples.seriesOf(reported)) {
            String metric = found.key().name().substring(reported.name().length());
            Series series = suite.convert(found)
                    .withKey(key(bench.profile(), test.name() + metric))
                    .withFacts(bench.facts())
                    .withFacts(Inspection.OF_APP)
                    .withFacts(request)
                    .withFacts(Map.of(TEST, test.id()));
            Kind kind = series.metric().kind();
            all.add(
                    kinds.computeIfAbsent(series.key(), key -> kind) == kind
                            ? series
                            : series.withRuns(List.of())
                                    .withProblem(Problem.missing("its raw samples could be read in only some runs."
                                            + " Enlarge the log with 'adb logcat -G 16M', and check the free space.")));
        }
        return all;
    }

    /** Once, however often the test is launched. */
    private void tellLeftOut(InstrumentedTest reported, Progress progress) {
        for (String name : InstrumentationReader.undirected(reported)) {
            if (leftOut.add(name)) {
                progress.say(
                        "Leaving out " + name + ", whose name does not tell which way is better. If it is a time, end"
                                + " its name in _ns, _us, _ms or _sec.");
            }
        }
    }

    /** An APK may hold other tests besides its benchmarks. A run that has none but those must not look like a success. */
    private Optional<Problem> noMetrics(TestChoice.Test test, InstrumentedTest reported, Progress progress) {
        progress.say(test.name()
                + (reported.status() == InstrumentedTest.Status.IGNORED
                        ? " was skipped by the runner."
                        : " reports no metric."));
        withoutMetrics.add(test);
        return withoutMetrics.containsAll(listing.orElseThrow().choice.tests())
                ? Optional.of(Problem.error("none of the chosen tests reported a metric."
                        + " Check that they use androidx Benchmark or AOSP's perftests, and are not skipped."))
                : Optional.empty();
    }

    private List<Series> trouble(Bench bench, Problem problem) {
        return List.of(plan(bench.profile()).get(0).withProblem(problem));
    }

    private SeriesKey key(String profile, String name) {
        return suite.key(profile, listing.orElseThrow().runner.packageName(), name);
    }

    private TestChoice.Test testOf(Series series) {
        return listing.orElseThrow().choice.byId(series.facts().get(TEST));
    }

    private static <K> Map<K, List<Series>> grouped(List<Series> series, Function<Series, K> key) {
        return series.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
