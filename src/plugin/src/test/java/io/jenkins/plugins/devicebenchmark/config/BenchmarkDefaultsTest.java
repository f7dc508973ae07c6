package io.jenkins.plugins.devicebenchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.cloudbees.hudson.plugins.folder.Folder;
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
import io.jenkins.plugins.devicebenchmark.pages.Chromium;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlForm;
import org.htmlunit.html.HtmlInput;
import org.htmlunit.html.HtmlTextArea;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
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
        assertThat(BenchmarkDefaults.get().getRequiredGlobalConfigPagePermission())
                .isEqualTo(Jenkins.ADMINISTER);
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
                Jobs.build(jenkins, Result.FAILURE, Jobs.pipeline(jenkins, "full", device.formatted(""))));
        jenkins.assertLogContains(
                "compare with maxTemperature. Give ignoreThermal",
                Jobs.build(
                        jenkins,
                        Result.FAILURE,
                        Jobs.pipeline(jenkins, "modest", device.formatted(", minFreeMb: 1, coolDown: 0"))));
        Jobs.build(
                jenkins,
                Result.SUCCESS,
                Jobs.pipeline(jenkins, "careless", device.formatted(", minFreeMb: 1, ignoreThermal: true")));

        try (JenkinsRule.WebClient browser = jenkins.createWebClient().withThrowExceptionOnFailingStatusCode(false)) {

            assertThat(submit(browser, jenkins, "minBattery", "150"))
                    .contains("'Least battery, in percent' must be a whole number from 0 to 100, not '150'");
            assertThat(submit(browser, jenkins, "ruleOptions", "minSamples=3"))
                    .contains("'minSamples' has been removed");
            assertThat(submit(browser, jenkins, "path", "../secrets/master.key"))
                    .contains("'../secrets/master.key' is not the path of a file within a workspace");
            assertThat(submit(browser, jenkins, "job", "graphics/*")).contains("without wildcards");
            assertThat(submit(browser, jenkins, "job", "Graphics/Driver")).contains("is named twice");
        }
        assertThat(exported()).isEqualTo(expected);
        Folder graphics = jenkins.createProject(Folder.class, "graphics");
        assertThat(BenchmarkDefaults.get().thresholdFileOf(graphics.createProject(WorkflowJob.class, "driver")))
                .contains("ci/driver.json");
        keepWhatAnEarlierReleaseStored(jenkins, folder);

        Path example = Files.writeString(
                folder.resolve("example.yml"), Examples.blocks("yaml").get(0));
        ConfigurationAsCode.get().configure(example.toString());
        assertThat(BenchmarkDefaults.get().getOnRegression()).isEqualTo("UNSTABLE");
        Files.writeString(
                example, Examples.blocks("thresholds-in-git.md", "yaml").get(0));
        ConfigurationAsCode.get().configure(example.toString());
        assertThat(BenchmarkDefaults.get().thresholdFileOf(graphics.getItem("driver")))
                .contains("perf/thresholds.json");
        Files.writeString(example, "unclassified: {deviceBenchmark: {onError: red}}");
        assertThatThrownBy(() -> ConfigurationAsCode.get().configure(example.toString()))
                .hasStackTraceContaining("onError must be one of");
    }

    /** A rule option that has since been removed, and a battery that no device has. */
    private static void keepWhatAnEarlierReleaseStored(JenkinsRule jenkins, Path folder) throws Exception {
        Path code = Files.writeString(
                folder.resolve("old.yml"),
                "unclassified: {deviceBenchmark: {ruleOptions: [minSamples=3, alpha=0.02]}}");
        ConfigurationAsCode.get().configure(code.toString());
        Path file = jenkins.jenkins.getRootDir().toPath().resolve(BenchmarkDefaults.class.getName() + ".xml");
        Files.writeString(file, Files.readString(file).replace("<minBattery>3<", "<minBattery>150<"));
        BenchmarkDefaults.get().load();

        assertThat(BenchmarkDefaults.get().rule().options())
                .containsEntry("alpha", "0.02")
                .doesNotContainKey("minSamples");
        jenkins.assertLogContains(
                "Manage Jenkins > System > Device Benchmark cannot be used: minBattery must be",
                Jobs.build(
                        jenkins,
                        Result.FAILURE,
                        Jobs.pipeline(jenkins, "stored", "node { withBenchmarkDevice(" + Jobs.LOCAL + ") {} }")));
        try (Chromium browser = new Chromium()) {
            browser.open(jenkins.getURL() + "manage/configure");
            Jobs.await(
                    "the warning is shown",
                    () -> browser.shown(".validation-error-area .warning")
                            .contains(
                                    "The rule no longer has these options, and ignores them: minSamples. Delete their lines."));

            browser.script("document.querySelector(\"[name='_.minBattery']\").value = '50'");
            browser.script(
                    "document.querySelectorAll(\"[name=thresholdFiles] .repeatable-delete\").forEach(b => b.click())");
            browser.await("!document.querySelector('[name=thresholdFiles]')");
            browser.follow("[name=Submit]");
        }
        assertThat(BenchmarkDefaults.get().getThresholdFiles()).isEmpty();
        assertThat(BenchmarkDefaults.get().getMinBattery()).isEqualTo(50);
        assertThat(BenchmarkDefaults.get().getRuleOptions()).containsExactly("minSamples=3", "alpha=0.02");
    }

    /** Posts the form with one wrong field, and a right one that would turn a red build green. */
    private static String submit(JenkinsRule.WebClient browser, JenkinsRule jenkins, String field, String text)
            throws Exception {
        HtmlForm form = browser.goTo("configure").getFormByName("config");
        form.getSelectByName("_.onLabFault").setSelectedAttribute("SUCCESS", true);
        HtmlElement control = form.querySelector("[name='_." + field + "']");
        if (control instanceof HtmlTextArea area) {
            area.setText(text);
        } else {
            ((HtmlInput) control).setValue(text);
        }
        return jenkins.submit(form).asNormalizedText();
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
