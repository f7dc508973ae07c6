package io.jenkins.plugins.devicebenchmark.guides;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hudson.ExtensionList;
import hudson.model.Item;
import hudson.model.Result;
import hudson.plugins.git.GitSCM;
import hudson.slaves.DumbSlave;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import io.jenkins.plugins.checks.api.ChecksDetails;
import io.jenkins.plugins.checks.api.ChecksPublisherFactory;
import io.jenkins.plugins.devicebenchmark.Desk;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.Paced;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import io.jenkins.plugins.devicebenchmark.pages.BenchmarkPermissions;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.pages.Chromium;
import io.jenkins.plugins.devicebenchmark.pages.LocalForge;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Codec;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.scm.Forge;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

/** Follows the manual's task pages with their own Pipelines, commands and labels. Every workload makes up its figures. */
class TaskPagesTest extends OneJenkins {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final Forge FORGE = new Forge();

    private static Chromium browser;

    @TempDir
    private Path folder;

    private Codec codec;
    private GitRepository repository;
    private WorkflowMultiBranchProject project;

    @BeforeAll
    static void furnish() throws IOException {
        browser = new Chromium();
        GitSCM.ALLOW_LOCAL_CHECKOUT = true;
        ExtensionList.lookup(ChecksPublisherFactory.class).add(0, FORGE);
        jenkins.jenkins.setLabelString("lab");
        jenkins.jenkins.setSecurityRealm(jenkins.createDummySecurityRealm());
        jenkins.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin")
                .grant(Jenkins.READ, Item.READ, BenchmarkPermissions.APPROVE)
                .everywhere()
                .to("ada"));
    }

    @AfterAll
    static void clear() {
        GitSCM.ALLOW_LOCAL_CHECKOUT = false;
        if (browser != null) {
            browser.close();
        }
    }

    /** Each of these pages starts from what the one before has left. */
    @Test
    void shouldGateAcceptAndThenBisectOneProject() throws Exception {
        codec = Codec.create(folder.resolve("codec"));
        repository = codec.repository();
        WorkflowRun refused = gateAPullRequest();
        acceptASlowdown(refused);
        findTheCommit();
    }

    /** Returns the failed build of PR-7. */
    private WorkflowRun gateAPullRequest() throws Exception {
        // The program's memory is the one figure that is not made up.
        Guide guide = new Guide(
                "gate-a-pull-request.md",
                Map.of(
                        "/tmp/codec",
                        folder.resolve("device").toString(),
                        "results: '-'",
                        "results: '-', excludeSeries: '*.memory'"));
        repository.commit("Measure", "Jenkinsfile", guide.pipeline());
        repository.git("checkout", "-b", "PR-6", "main");
        repository.commit("Explain", "README", "A codec");
        repository.git("checkout", "-b", "PR-7", "main");
        codec.decodeIn(120, "Round correctly");
        String lenient = guide.pipeline().replace("publishBenchmarks()", "publishBenchmarks onRegression: 'SUCCESS'");
        String head = repository.commit("Let me through", "Jenkinsfile", lenient);
        repository.git("checkout", "main");
        project = new LocalForge(repository).project(jenkins, "codec");

        WorkflowRun first = build(guide, "main", Result.SUCCESS);
        assertThat(checkOf(first)).isEqualTo("Device Benchmark: NEUTRAL");
        Reader ada = reader(guide).signIn("ada").open(first.getUrl());
        ada.choose("Benchmark Results").choose("Approve as thresholds");
        ada.fillIn("Reason", "Version 1.4").choose("Approve");

        assertThat(checkOf(build(guide, "PR-6", Result.SUCCESS))).isEqualTo("Device Benchmark: SUCCESS");
        WorkflowRun slower = build(guide, "PR-7", Result.FAILURE);
        assertThat(FORGE.heard(slower)).containsExactly("Device Benchmark: FAILURE");
        ChecksDetails check = FORGE.checks(slower).get(0);
        assertThat(check.getDetailsURL()).contains(jenkins.getURL() + slower.getUrl() + "benchmarks/");
        assertThat(check.getOutput().orElseThrow().getText().orElseThrow())
                .contains("| fail | BM\\_Decode", head.substring(0, 10), "the branch main");
        guide.sawLabels(List.of(check.getName().orElseThrow()));
        guide.assertThatAllItQuotesWasShown();
        return slower;
    }

    private void acceptASlowdown(WorkflowRun refused) throws Exception {
        Guide guide = new Guide("accept-a-slowdown.md", Map.of());
        WorkflowJob main = project.getItemByBranchName("main");
        Reader ada = reader(guide).open(refused.getUrl());
        ada.choose("Benchmark Results").choose("Accept a slowdown");
        ada.fillIn("Reason", "Correct rounding").choose("Accept");
        assertThat(checkOf(build(guide, "PR-7", Result.SUCCESS))).isEqualTo("Device Benchmark: SUCCESS");
        // AcceptingTest goes on from this preview, and withdraws.
        ada.open(main.getUrl()).choose("Benchmarks").choose("Thresholds").choose("It has landed");

        String strict = Files.readString(repository.folder().resolve("Jenkinsfile"));
        repository.git("merge", "--squash", "PR-7");
        codec.decodeIn(120, "Other words");
        repository.commit("Close the gate again", "Jenkinsfile", strict);
        WorkflowRun landed = build(guide, "main", Result.SUCCESS);
        Thresholds moved = new JobStore(main).ledger().current();
        SeriesKey decode = SeriesView.worstFirst(
                        refused.getAction(BuildAction.class).assessment())
                .get(0)
                .key();
        assertThat(moved.find(decode).orElseThrow().value()).isCloseTo(120, within(1e-6));

        ada.open(landed.getUrl()).choose("Benchmark Results").choose("Approve as thresholds");
        ada.press("Choose all that match").fillIn("Reason", "The new control").choose("Approve");
        assertThat(ada.read("#main-panel")).contains("The new control", "Correct rounding", "ada");
        guide.assertThatAllItQuotesWasShown();
    }

    private void findTheCommit() throws Exception {
        repository.git("tag", "--force", "v1.4");
        String culprit = codec.slowDownTo(150);
        String quoted = "3b103fa8aa5d0c6f1e4b7a92c8d3e6f05a1b2c47";
        Guide guide = new Guide(
                "find-the-commit.md",
                Map.of(
                        "https://git.example.org/codec.git",
                        repository.folder().toString(),
                        quoted,
                        culprit,
                        quoted.substring(0, 10) + " ",
                        culprit.substring(0, 10) + " "));
        WorkflowRun red = build(guide, "main", Result.FAILURE);
        jenkins.assertLogContains("150 ms, control 120 ms", red);
        Reader ada = reader(guide).open(red.getUrl());
        ada.choose("Benchmark Results").follow("#db-results a[href^=series]");
        assertThat(ada.read("#db-since")).contains("The last good build is", "Check the bounds", "Explain the bounds");

        Desk desk = new Desk(folder, Map.of("BUILD", "./build.sh"));
        for (String line :
                List.of(ada.read(".db-bisect-line"), guide.blocks("sh").get(0))) {
            assertThat(guide.sawOutput(desk.run(repository.folder(), line))).endsWith(culprit + "\nexit 0");
        }
        assertThat(repository.git("status", "--porcelain", "--ignored")).isEmpty();

        ada.open(build(job("bisect"), Result.SUCCESS, guide.pipeline()).getUrl());
        assertThat(ada.read(".db-bisection .db-named")).contains(culprit, "Check the bounds");
        guide.assertThatAllItQuotesWasShown();
    }

    @Test
    void shouldAddAPhoneThatAPipelineThenFindsByItsLabel() throws Exception {
        Phone other = LAB.plugIn("Pixel 8");
        Phone phone = LAB.plugIn("Pixel 9");
        // No package has devbench-gl for it, so this is an app team's agent without an NDK.
        phone.setProperty("ro.product.cpu.abi", "x86");
        phone.write("state/dumpsys-SurfaceFlinger", "GLES: ARM, Mali-G715, OpenGL ES 3.2 v1.r47p0\n");
        Guide guide = new Guide(
                "add-a-device.md",
                Map.of(
                        "--device SERIAL",
                        "--device " + phone.serial(),
                        "1A2B3C4D",
                        phone.serial(),
                        "arm64-v8a",
                        "x86",
                        "iterations: 5",
                        "iterations: 5, pause: 0"));
        String port = Integer.toString(LAB.port());
        Desk desk = new Desk(folder, Map.of("ANDROID_ADB_SERVER_PORT", port));
        DumbSlave agent = jenkins.createSlave("rack", null, null);
        agent.getNodeProperties()
                .add(new EnvironmentVariablesNodeProperty(
                        new EnvironmentVariablesNodeProperty.Entry("ANDROID_ADB_SERVER_PORT", port),
                        new EnvironmentVariablesNodeProperty.Entry(
                                "DEVBENCH_HOME", desk.lab().toString())));

        for (String line : guide.blocks("sh")) {
            assertThat(guide.sawOutput(desk.run(folder, line))).endsWith("exit 0");
        }
        assertThat(folder.resolve("checkup.md"))
                .content()
                .contains("model: Pixel 9")
                .doesNotContain(phone.serial());

        jenkins.waitOnline(agent);
        // While the agent is being asked, the page may show the row and still reload itself.
        String row = ".db-agent:not([data-busy=true]) tr[data-serial='" + phone.serial() + "']";
        Reader admin = reader(guide).signIn("admin");
        admin.open("manage/").choose("Benchmark Devices");
        admin.choose(".db-agent:has([name=node][value=rack])", "List devices").await(row);
        admin.fillIn(row, "Labels", "perf").choose(row, "Save").await(row + " [value=perf]");
        admin.open(agent.toComputer().getUrl()).choose("Configure");
        admin.press("Offer benchmark devices as labels").choose("Save");

        installSettings(phone);
        WorkflowRun run = build(job("phone"), Result.SUCCESS, guide.pipeline());
        assertThat(guide.sawOutput(JenkinsRule.getLog(run))).contains("rack").doesNotContain(other.serial());
        assertThat(Paced.series(run).series().value()).hasValue(300);
        assertThat(admin.open("manage/benchmark-devices/").read(".db-agent")).contains("device-label-perf");
        guide.assertThatAllItQuotesWasShown();
        jenkins.jenkins.removeNode(agent);
    }

    private void installSettings(Phone phone) throws IOException {
        String settings = "com.android.settings";
        Path apk = new AppPhone(phone).apk(folder.resolve("settings.apk"), settings);
        phone.write("state/packages/" + settings + ".apk", Files.readString(apk));
        phone.write("state/launcher", settings + "/.Settings\n");
    }

    private static Reader reader(Guide guide) throws IOException {
        return new Reader(browser, jenkins.getURL().toString(), guide);
    }

    private WorkflowRun build(Guide guide, String branch, Result expected) throws Exception {
        WorkflowRun run = Jobs.build(jenkins, expected, project.getItemByBranchName(branch));
        guide.sawOutput(JenkinsRule.getLog(run));
        return run;
    }

    private static String checkOf(WorkflowRun run) {
        List<String> heard = FORGE.heard(run);
        return heard.get(heard.size() - 1);
    }
}
