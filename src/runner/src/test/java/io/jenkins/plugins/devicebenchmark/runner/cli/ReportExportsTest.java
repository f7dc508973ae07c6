package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportExportsTest {
    @Test
    void shouldWriteJUnitXmlAndMarkdownBesideTheReport(@TempDir Path folder) throws IOException {
        Path results = folder.resolve("my results");
        TextFiles.write(
                results.resolve(ResultsJson.FILE_NAME),
                ResultsJson.write(Results.of(
                        List.of(Series.of(SeriesKey.of("phone", "scroll"), Metric.COMPILER, Run.of(1, 2, 3))))));
        Path xml = folder.resolve("out/junit.xml");
        Path markdown = folder.resolve("out/summary.md");

        assertThat(Cli.run("report", results, "--out", folder, "--junit", xml, "--markdown", markdown)
                        .status())
                .isZero();
        assertThat(xml).content().contains("name=\"scroll\"", "skipped=\"1\"");
        assertThat(markdown).content().contains("| no-threshold | scroll | 2 ms |");

        Cli refused = Cli.run("report", results, "--out", folder, "--junit", folder);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("is a folder");
        assertThat(Cli.run("report", results, "--out", folder, "--rule", "classic")
                        .err())
                .contains("no effect");

        Path link = Files.createSymbolicLink(folder.resolve("latest.xml"), xml);
        Files.writeString(xml, "");
        Cli.run("report", results, "--out", folder, "--junit", link);
        assertThat(link).isSymbolicLink();
        assertThat(xml).content().contains("name=\"scroll\"");
    }
}
