package io.jenkins.plugins.devicebenchmark.runner.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One {@code devbench run}, with the series that it wrote. */
public record Measured(Cli cli, Series series) {
    /** @param arguments what follows {@code devbench run}; the device is the local one unless they name another */
    public static Measured run(Path folder, Object... arguments) throws IOException {
        Path out = Files.createTempDirectory(folder, "out");
        List<Object> line = new ArrayList<>(List.of("run"));
        line.addAll(List.of(arguments));
        line.addAll(List.of("--out", out));
        if (!line.contains("--device")) {
            line.addAll(List.of("--device", "local"));
        }
        Cli cli = Cli.run(line.toArray());
        assertThat(out.resolve("results.json")).as(cli.err()).exists();
        return new Measured(
                cli, ResultsJson.read(out.resolve("results.json")).series().get(0));
    }

    /** The message of a command that must be refused as bad usage. */
    public static String refusal(Path folder, String words) {
        List<Object> line = new ArrayList<>(List.of(("run " + words).split(" ")));
        line.addAll(List.of("--device", "local", "--out", folder));
        Cli cli = Cli.run(line.toArray());
        assertThat(cli.status()).as(cli.err()).isEqualTo(2);
        return cli.err();
    }

    /** The headline figure of a run that must have succeeded. */
    public double value() {
        assertThat(series.problem()).isEmpty();
        assertThat(cli.status()).as(cli.err()).isZero();
        return series.value().orElseThrow();
    }

    public double[] samples() {
        assertThat(value()).isNotNegative();
        return series.runs().get(0).samples().toArray();
    }

    /** The message of a run that must have ended with this problem and without a number. */
    public String problem(Problem.Cause cause) {
        assertThat(cli.status()).as(cli.err()).isEqualTo(3);
        assertThat(series.value()).isEmpty();
        assertThat(series.problem().map(Problem::cause)).contains(cause);
        return series.problem().orElseThrow().message();
    }
}
