import io.jenkins.plugins.devicebenchmark.core.calibrate.Trials;
import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Replays builds from a folder of unchanged runs, with and without injected faults. Started by verdict-data.sh. */
public final class VerdictFigures {
    private static final int WARMUP = Sampling.STANDARD.warmupSamples();
    /** Stutter and freezes each lose one sample in this many. */
    private static final int LOST_ONE_IN = 10;

    private VerdictFigures() {}

    public static void main(String[] arguments) {
        int references = Integer.parseInt(arguments[1]);
        int reruns = Integer.parseInt(arguments[2]);
        Map<String, String> options = new LinkedHashMap<>();
        Arrays.stream(arguments).skip(3).map(pair -> pair.split("=", 2)).forEach(pair -> options.put(pair[0], pair[1]));
        Rule rule = Rule.of(options);
        List<Series> all = ResultFolder.read(Path.of(arguments[0])).series();
        List<double[]> figures = all.parallelStream()
                .map(series -> measure(new Trials(rule, series, references, reruns)))
                .toList();
        // Files are called NUMBER_PROJECT.
        Map<String, List<double[]>> byProject = IntStream.range(0, all.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> all.get(index).key().name().replaceFirst("^\\d+_", ""),
                        TreeMap::new,
                        Collectors.mapping(figures::get, Collectors.toList())));
        System.out.println("Unchanged    Runs      5%     10% Stutter  Freeze  Halved  Series");
        byProject.forEach(VerdictFigures::print);
        print("all", figures);
    }

    private static double[] measure(Trials trials) {
        Random random = new Random(1);
        List<UnaryOperator<Run>> faults = List.of(
                trials.slowdown(5),
                trials.slowdown(10),
                run -> stutter(run, random),
                run -> freeze(run, random),
                trials.slowdown(50));
        double[] sums = new double[2 + faults.size()];
        for (int build = 0; build < trials.count(); build++) {
            Judgement unchanged = trials.judge(build, UnaryOperator.identity());
            sums[0] += unchanged.verdict() == Verdict.FAIL ? 100 : 0;
            sums[1] += unchanged.comparison().orElseThrow().runsUsed();
            for (int fault = 0; fault < faults.size(); fault++) {
                sums[2 + fault] += trials.judge(build, faults.get(fault)).verdict() == Verdict.FAIL ? 100 : 0;
            }
        }
        return Arrays.stream(sums).map(sum -> sum / trials.count()).toArray();
    }

    private static Run stutter(Run run, Random random) {
        double[] samples = run.samples().toArray();
        random.ints(WARMUP, samples.length)
                .distinct()
                .limit((samples.length - WARMUP) / LOST_ONE_IN)
                .forEach(index -> samples[index] = 0);
        return Run.of(samples);
    }

    private static Run freeze(Run run, Random random) {
        double[] samples = run.samples().toArray();
        int length = (samples.length - WARMUP) / LOST_ONE_IN;
        int start = random.nextInt(WARMUP, samples.length - length + 1);
        Arrays.fill(samples, start, start + length, 0);
        return Run.of(samples);
    }

    private static void print(String name, List<double[]> rows) {
        double[] mean = new double[rows.get(0).length];
        Arrays.setAll(mean, column -> rows.stream().mapToDouble(row -> row[column]).average().orElseThrow());
        System.out.printf(Locale.ROOT, "%8.3f%% %7.3f", mean[0], mean[1]);
        Arrays.stream(mean).skip(2).forEach(percent -> System.out.printf(Locale.ROOT, " %6.1f%%", percent));
        System.out.printf(Locale.ROOT, " %7d  %s%n", rows.size(), name);
    }
}
