package io.jenkins.plugins.devicebenchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.Result;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.ConfigurationContext;
import io.jenkins.plugins.casc.ConfiguratorRegistry;
import io.jenkins.plugins.casc.misc.ConfiguredWithCode;
import io.jenkins.plugins.casc.misc.JenkinsConfiguredWithCodeRule;
import io.jenkins.plugins.casc.misc.Util;
import io.jenkins.plugins.casc.misc.junit.jupiter.WithJenkinsConfiguredWithCode;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.htmlunit.html.HtmlForm;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

@WithJenkinsConfiguredWithCode
class BenchmarkDefaultsTest {
    @Test
    @ConfiguredWithCode("defaults.yml")
    void shouldBeReadFromCodeKeptByTheFormAndUsedByBuilds(JenkinsConfiguredWithCodeRule jenkins, @TempDir Path folder)
            throws Exception {
        String expected = Util.toStringFromYamlFile(this, "defaults.yml")
                .lines()
                .skip(2)
                .map(line -> line.substring(4) + "\n")
                .collect(Collectors.joining());
        assertThat(exported()).isEqualTo(expected);
        jenkins.configRoundtrip();
        BenchmarkDefaults.get().load();
        assertThat(exported()).isEqualTo(expected);

        WorkflowRun byDefault = Jobs.build(
                jenkins, Result.FAILURE, Jobs.pipeline(jenkins, "default", "given 'a=1'; publishBenchmarks()"));
        assertThat(rule(byDefault)).containsEntry("rule", "classic").containsEntry("alpha", "0.01");
        WorkflowRun own = Jobs.build(
                jenkins,
                Result.SUCCESS,
                Jobs.pipeline(
                        jenkins,
                        "own",
                        "benchmarkRule name: 'calibrated'; given 'a=1'; publishBenchmarks onNoThreshold: 'SUCCESS'"));
        assertThat(rule(own)).containsEntry("rule", "calibrated").containsEntry("alpha", "0.01");
        String device = "node { withBenchmarkDevice(" + Jobs.LOCAL + "%s) {} }";
        jenkins.assertLogContains(
                "2000000000",
                Jobs.build(jenkins, Result.UNSTABLE, Jobs.pipeline(jenkins, "full", device.formatted(""))));
        jenkins.assertLogContains(
                "hold against maxTemperature. Give ignoreThermal",
                Jobs.build(
                        jenkins,
                        Result.UNSTABLE,
                        Jobs.pipeline(jenkins, "modest", device.formatted(", minFreeMb: 1, coolDown: 0"))));
        Jobs.build(
                jenkins,
                Result.SUCCESS,
                Jobs.pipeline(jenkins, "careless", device.formatted(", minFreeMb: 1, ignoreThermal: true")));

        try (JenkinsRule.WebClient browser = jenkins.createWebClient().withThrowExceptionOnFailingStatusCode(false)) {
            HtmlForm form = browser.goTo("configure").getFormByName("config");
            form.getTextAreaByName("_.ruleOptions").setText("alfa=0.1");
            assertThat(jenkins.submit(form).asNormalizedText()).contains("There is no rule option 'alfa'");
        }
        assertThat(exported()).isEqualTo(expected);

        Path example = Files.writeString(
                folder.resolve("example.yml"), Examples.blocks("yaml").get(0));
        ConfigurationAsCode.get().configure(example.toString());
        assertThat(BenchmarkDefaults.get().getOnRegression()).isEqualTo("UNSTABLE");
        Files.writeString(example, "unclassified: {deviceBenchmark: {onError: red}}");
        assertThatThrownBy(() -> ConfigurationAsCode.get().configure(example.toString()))
                .hasStackTraceContaining("onError must be one of");
    }

    private static String exported() throws Exception {
        return Util.toYamlString(Util.getUnclassifiedRoot(new ConfigurationContext(ConfiguratorRegistry.get()))
                .get("deviceBenchmark"));
    }

    private static Map<String, String> rule(WorkflowRun build) {
        return ThresholdsJson.read(new BuildStore(build).published().resolve(Archive.APPLIED))
                .rule();
    }
}
