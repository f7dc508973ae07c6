package io.jenkins.plugins.devicebenchmark.runner.latency;

import static io.jenkins.plugins.devicebenchmark.runner.latency.LatencyRun.problem;
import static io.jenkins.plugins.devicebenchmark.runner.latency.LatencyRun.samples;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Starts a scripted app over a real adb. Its kind of start follows from the commands that came before. */
class AppStartTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    @TempDir
    private Path folder;

    private AppPhone phone;
    private Path apk;

    @BeforeEach
    void plugIn() throws Exception {
        phone = new AppPhone(LAB.plugIn("Pixel 9"));
        apk = phone.apk(folder.resolve("app.apk"), "org.shop");
        phone.phone().write("state/launcher", "priority=0 preferredOrder=0 match=0x108000\norg.shop/.Main\n");
    }

    @Test
    void shouldMeasureEachKindOfStartAndLeaveTheAppStopped() throws IOException {
        phone.phone().write("state/log-crash", "12-24 09:00:00.000 1 1 E AndroidRuntime: Process: org.shop, PID: 7\n");
        phone.phone().write("state/on-start", "time=$((time + count))");

        Map<String, Series> series = start("org.shop").series(0);

        assertThat(samples(series.get("start.org.shop.cold"))).containsExactly(302, 303);
        assertThat(samples(series.get("start.org.shop.warm"))).containsExactly(126, 127);
        assertThat(samples(series.get("start.org.shop.hot"))).containsExactly(50, 51);
        assertThat(phone.calls("am start")).allMatch(call -> call.endsWith("category.LAUNCHER -n org.shop/.Main"));
        assertThat(phone.phone().read("state/app")).isEqualTo("none");
    }

    @Test
    void shouldRepeatAStartOfAnotherKindButNotForEver() throws IOException {
        phone.phone().write("state/on-start", "[ $count = 2 ] && kind=WARM time=1; [ $kind = HOT ] && time=0");

        Map<String, Series> series = start("org.shop/.Cart$Inner", "--start", "Hot, cold", "--name", "cart")
                .series(3);

        assertThat(samples(series.get("start.cart.cold"))).containsExactly(300, 300);
        assertThat(series.get("start.cart.cold").runs().get(0).facts()).containsEntry("discarded", "1");
        assertThat(problem(series.get("start.cart.hot"))).contains("3 of 3 starts were not hot starts", "TotalTime: 0");
        assertThat(phone.calls("am start")).containsOnly("am start -W -n org.shop/.Cart$Inner");
    }

    @Test
    void shouldGiveNoNumberForAnAppThatCrashesHangsOrFails() throws IOException {
        phone.phone().write("state/on-start", """
                [ $count = 3 ] && echo '12-25 09:00:00.000 1 1 F DEBUG: pid: 9 >>> org.shop <<<' >"$state/log-crash"
                [ $count = 4 ] && sleep 600
                [ $count = 5 ] && echo 'Error: Activity class {org.shop/org.shop.Main} does not exist.' >&2 && exit 1
                """);

        Map<String, Series> series = start("org.shop", "--timeout", 2).series(3);

        assertThat(problem(series.get("start.org.shop.cold"))).startsWith("ERROR: org.shop crashed");
        assertThat(problem(series.get("start.org.shop.warm"))).startsWith("ERROR: it did not start within 2 s");
        assertThat(problem(series.get("start.org.shop.hot"))).contains("does not exist");
    }

    @Test
    void shouldRefuseAnAppThatIsAbsentOrHasNoSingleIcon() throws IOException {
        assertThat(start("org.shpo").refusal()).contains("org.shpo is not installed");
        phone.phone().write("state/launcher", "android/com.android.internal.app.ResolverActivity\n");
        assertThat(start("org.shop").refusal()).contains("no launcher activity, or more than one");
    }

    private LatencyRun start(String app, Object... options) throws IOException {
        Stream<Object> fixed =
                Stream.of("--app", app, "--install", apk, "--pause", 0, "--iterations", 2, "--warmup", 1);
        return LatencyRun.on(
                LAB, phone, folder, Stream.concat(fixed, Stream.of(options)).toArray());
    }
}
