package io.jenkins.plugins.devicebenchmark.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import android.content.Intent;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import io.jenkins.plugins.devicebenchmark.android.tests.AllTests;
import io.jenkins.plugins.devicebenchmark.android.tests.BroadcastTest;
import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyTest;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import io.jenkins.plugins.devicebenchmark.android.utils.TimeReceiver;
import io.jenkins.plugins.devicebenchmark.android.utils.Times;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.Instrumentation;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentationReader;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentedTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.Assume;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Config;
import org.robolectric.util.ReflectionHelpers;

@RunWith(RobolectricTestRunner.class)
@Config(shadows = AmInstrument.PhoneShell.class)
public class HarnessTest {
    private static final String TESTS = AllTests.class.getPackageName() + ".";

    /** What one iteration of each test must ask of the target, and in which state it must find it. */
    private static final Map<String, String> REQUESTS = Map.ofEntries(
            Map.entry("ServiceStartTest#notRunning", "start stopped"),
            Map.entry("ServiceStartTest#running", "anchor stopped,start running"),
            Map.entry("ServiceStartTest#alreadyStarted", "anchor stopped,start running,start running"),
            Map.entry("ServiceBindTest#notRunning", "bind stopped"),
            Map.entry("ServiceBindTest#running", "anchor stopped,bind running"),
            Map.entry("ServiceBindTest#alreadyBound", "anchor stopped,bind running,bind running"),
            Map.entry("BroadcastTest#manifestNotRunning", "manifest stopped"),
            Map.entry("BroadcastTest#manifestRunning", "anchor stopped,manifest running"),
            Map.entry("BroadcastTest#registered", "anchor stopped,registered running"),
            Map.entry("ContentProviderTest#notRunning", "provider stopped"),
            Map.entry("ContentProviderTest#running", "anchor stopped,provider running"));

    private ModelPhone phone;

    @Before
    public void switchOn() {
        phone = new ModelPhone(RuntimeEnvironment.getApplication());
    }

    @Test
    public void shouldListItsTestsWithoutRunningThem() {
        Instrumentation listing = run("log=true");

        assertThat(listing.ending()).isEqualTo(Instrumentation.Ending.COMPLETE);
        assertThat(listing.tests())
                .extracting(test -> test.className().replace(TESTS, "") + "#" + test.method())
                .containsAll(REQUESTS.keySet());
        assertThat(phone.requests).isEmpty();
        assertThat(run("class=NoSuchTest").tests()).isEmpty();
    }

    @Test
    public void shouldHaveEveryTestClassInAllTestsAndEveryTestPass() throws IOException {
        List<InstrumentedTest> tests = run("iterations=1", "warmup=0").tests();

        assertThat(tests).allSatisfy(test -> assertThat(samples(test)).hasSize(1));
        try (Stream<Path> sources = Files.list(Path.of("tests/src", TESTS.replace('.', '/')))) {
            assertThat(tests.stream().map(test -> test.className().replace(TESTS, "") + ".java"))
                    .containsAll(sources.map(file -> String.valueOf(file.getFileName()))
                            .filter(name -> name.endsWith("Test.java"))
                            .toList());
        }
    }

    @Test
    public void shouldMeasureEachTestInTheStateThatItNamesAndLeaveNothingBehind() {
        REQUESTS.forEach((name, requests) -> {
            phone.requests.clear();
            List<InstrumentedTest> tests = run("class=" + TESTS + name).tests();

            assertThat(tests).hasSize(1);
            double[] samples = samples(tests.get(0));
            assertThat(String.join(",", phone.requests))
                    .as(name)
                    .isEqualTo(String.join(",", Collections.nCopies(4, requests)));
            boolean startsProcess = requests.matches("(start|bind|manifest) stopped");
            assertThat(Arrays.stream(samples))
                    .as(name)
                    .hasSize(3)
                    .allMatch(nanos -> nanos > (startsProcess ? ModelPhone.PROCESS_START_NANOS : 0));
            assertThat(List.of(phone.running, phone.exempt, !phone.connections.isEmpty()))
                    .containsOnly(false);
        });
    }

    @Test
    public void shouldFailATestWhoseTimeNeverArrives() {
        phone.losesBroadcasts = true;

        List<InstrumentedTest> tests = run(
                        "class=" + BroadcastTest.class.getName() + "#manifestNotRunning", "timeoutMillis=300")
                .tests();

        assertThat(tests.get(0).status()).isEqualTo(InstrumentedTest.Status.FAILED);
        assertThat(tests.get(0).trace()).contains("The time 'broadcast-received' did not arrive within 300 ms");
        assertThat(tests.get(0).values()).isEmpty();
        assertThat(phone.exempt).isFalse();
    }

    @Test
    public void shouldNameWhatKeepsItFromMeasuring() {
        String one = "class=" + TESTS + "ServiceStartTest#notRunning";
        assertThat(run(one, "iterations=0").tests().get(0).trace()).contains("iterations must be a whole number");

        phone.survivesStop = true;
        assertThat(run(one, "timeoutMillis=50").tests().get(0).trace()).contains("The target is still running");

        phone.survivesStop = false;
        phone.installed = false;
        assertThat(run(one).tests().get(0).trace()).contains(Target.PACKAGE + " is not installed");
    }

    @Test
    public void shouldReportEverySampleAfterTheWarmUpAndGoOnAfterAFailure() {
        Instrumentation run = AmInstrument.run(phone, new Class<?>[] {Mixed.class}, "warmup=2", "iterations=4");

        assertThat(run.ending()).isEqualTo(Instrumentation.Ending.COMPLETE);
        assertThat(run.tests())
                .extracting(test -> test.method() + " " + test.status())
                .containsExactlyInAnyOrder(
                        "counts PASSED", "backwards FAILED", "twice FAILED", "ignored IGNORED", "assumes IGNORED");
        assertThat(run.tests())
                .filteredOn(test -> "counts".equals(test.method()))
                .allSatisfy(test -> assertThat(samples(test)).containsExactly(3, 4, 5, 6));
    }

    @Test
    public void shouldKeepTimesApartByTag() throws Exception {
        TimeReceiver receiver = new TimeReceiver();
        Intent intent = new Intent().putExtras(receiver.asExtras());
        long before = System.nanoTime();
        Times.send(intent, "early");
        long between = System.nanoTime();
        Times.send(intent.getExtras(), "late");
        Times.send(new Intent(), "stray");

        assertThat(receiver.take("late", 1)).isBetween(between, System.nanoTime());
        assertThat(receiver.take("early", 1)).isBetween(before, between);
        assertThatThrownBy(() -> receiver.take("early", 1)).isInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> receiver.take("stray", 1)).hasMessageContaining("though [early, late] did");
    }

    @Test
    public void shouldGuardEveryComponentWithItsSignature() throws Exception {
        int parts = PackageManager.GET_SERVICES
                | PackageManager.GET_RECEIVERS
                | PackageManager.GET_PROVIDERS
                | PackageManager.GET_PERMISSIONS;
        PackageInfo target = phone.getPackageManager().getPackageInfo(Target.PACKAGE, parts);

        assertThat(Stream.of(
                                Stream.of(target.services).map(service -> service.permission),
                                Stream.of(target.receivers).map(receiver -> receiver.permission),
                                Stream.of(target.providers).map(provider -> provider.readPermission))
                        .flatMap(permissions -> permissions))
                .containsOnly(Target.PERMISSION);
        assertThat(target.providers).allMatch(provider -> provider.exported);
        assertThat(target.permissions[0].name).isEqualTo(Target.PERMISSION);
        assertThat(target.permissions[0].getProtection()).isEqualTo(PermissionInfo.PROTECTION_SIGNATURE);
    }

    private Instrumentation run(String... arguments) {
        return AmInstrument.run(phone, ReflectionHelpers.getField(new AllTests(), "classes"), arguments);
    }

    private static double[] samples(InstrumentedTest test) {
        assertThat(test.status()).as(test.trace()).isEqualTo(InstrumentedTest.Status.PASSED);
        return InstrumentationReader.series(test).get(0).runs().get(0).samples().toArray();
    }

    /** Run by the harness, not by Maven. */
    public static class Mixed extends LatencyTest {
        private long count;

        @Test
        public void counts() throws Exception {
            repeat(() -> ++count);
        }

        @Test
        public void backwards() throws Exception {
            repeat(() -> -1);
        }

        @Test
        public void twice() throws Exception {
            repeat(() -> 1);
            repeat(() -> 2);
        }

        @Test
        @Ignore("to be reported as such")
        public void ignored() throws Exception {
            repeat(() -> 1);
        }

        @Test
        public void assumes() {
            Assume.assumeTrue(count > 0);
        }
    }
}
