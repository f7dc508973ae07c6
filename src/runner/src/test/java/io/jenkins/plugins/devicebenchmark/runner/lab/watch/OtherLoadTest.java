package io.jenkins.plugins.devicebenchmark.runner.lab.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made-up readings of {@code /proc}, 100 seconds apart: one processor gives 10,000 ticks between them. */
class OtherLoadTest {
    private static final int LAUNCHER = 50;

    private final List<String> before = new ArrayList<>(List.of("## launcher", "50", "## uptime", "100.00 1.00"));
    private final List<String> after = new ArrayList<>(List.of("## launcher", "50", "## uptime", "200.00 1.00"));
    private Predicate<Processes.Entry> services = Services::ofLinux;

    private static String process(int id, String name, int parent, long ticks, long childTicks) {
        int flags = parent == 2 ? 0x0020_8040 : 0x0040_0000;
        return id + " (" + name + ") S " + parent + " 7 7 0 -1 " + flags + " 101 0 0 0 " + ticks + " 0 0 " + childTicks
                + " 20 0 1 0 " + name.length() + " 3133440 381 18446744073709551615 0 17 1";
    }

    private void processors(String allowed, long... busy) {
        before.addAll(List.of("## system", "Cpus_allowed_list:\t" + allowed));
        after.addAll(List.of("## system", "Cpus_allowed_list:\t" + allowed));
        for (int id = 0; id < busy.length; id++) {
            before.add("cpu" + id + " 500 0 0 900 0 0 0 0 0 0");
            after.add("cpu" + id + " " + (500 + busy[id]) + " 0 0 900 70 80 90 0 0 0");
        }
    }

    private void launchTook(long ticks) {
        before.addAll(List.of("## processes", process(LAUNCHER, "launcher", 1, 300, 4000)));
        after.addAll(List.of("## processes", process(LAUNCHER, "launcher", 1, 300, 4000 + ticks)));
    }

    private void running(int id, String name, int parent, long ticks) {
        before.add(process(id, name, parent, 777, 0));
        after.add(process(id, name, parent, 777 + ticks, 0));
    }

    private Optional<OtherLoad> load() {
        return OtherLoad.between(
                Activity.of(answer(before)).orElseThrow(),
                Activity.of(answer(after)).orElseThrow(),
                services);
    }

    private static Shell.Answer answer(List<String> lines) {
        return new Shell.Answer(true, lines, "");
    }

    @ParameterizedTest
    @CsvSource({
        // Processors, those that the workload got, and those that others took.
        "8, 1,    1,    false, a compiler beside one busy core",
        "8, 1,    4,    false, a compiler on a half-busy machine",
        "8, 0.5,  0.8,  false, an ordinary phone",
        "4, 3.3,  0.5,  false, a software renderer on a desktop with a browser",
        "2, 1,    0.4,  false, a compiler on a small desktop",
        "2, 1.85, 0.15, false, System Load beside a little background work",
        "8, 1,    6.5,  true,  a compiler on a nearly full machine",
        "8, 6,    2,    true,  a software renderer beside two busy cores",
        "2, 0.7,  1.3,  true,  a compiler beside two busy processes",
        "1, 0.25, 0.75, true,  a command that shares its one core with three others",
        "16, 7.5, 8.5,  true,  System Load beside a neighbour on every core"
    })
    void shouldBeDisturbingOnlyWhereItMatters(int count, double own, double other, boolean disturbs, String what) {
        processors(
                "0-" + (count - 1),
                IntStream.range(0, count)
                        .mapToLong(id -> Math.round(1e4 * (own + other) / count))
                        .toArray());
        launchTook(Math.round(1e4 * own));

        assertThat(load().orElseThrow().percent()).isCloseTo(100 * other / count, within(0.1));
        assertThat(load().orElseThrow().disturbs()).as(what).isEqualTo(disturbs);
    }

    @Test
    void shouldCountOnlyTheProcessorsThatWeMayUse() {
        processors("0,2-3", 3000, 10_000, 3000, 3000);
        launchTook(9000);

        assertThat(load().orElseThrow().percent()).isZero();
    }

    @Test
    void shouldTakeAContainersRenumberedProcessorsForItsOwn() {
        processors("6-7", 10_000, 10_000);
        launchTook(10_000);

        assertThat(load().orElseThrow().percent()).isCloseTo(50, within(0.1));
    }

    @Test
    void shouldCountTheDriverAndLivingChildrenAsOursAndNameTheRest() {
        processors("0-1", 10_000, 10_000);
        launchTook(4000);
        running(9, "kworker/u8:1", 2, 1000);
        running(30, "Xorg", 1, 1000);
        after.addAll(List.of(process(70, "sh", LAUNCHER, 0, 1000), process(71, "player", 70, 3000, 0)));
        running(60, "old) S 1 (\u001b", LAUNCHER, 3000);
        running(61, "backup", 1, 6900);
        running(62, "cron", 1, 100);

        assertThat(load().orElseThrow().percent()).isCloseTo(50, within(0.1));
        assertThat(load().orElseThrow().programs()).containsExactly("backup", "old) S 1 (?");
    }

    @Test
    void shouldNotTakeTheEarlierLifeOfAnEndedProcessForOurs() {
        processors("0-1", 10_000, 10_000);
        launchTook(10_000 + 90_000);
        before.addAll(List.of(process(60, "shell", LAUNCHER, 0, 0), process(61, "ended", 60, 90_000, 0)));
        after.add(process(61, "same id", 1, 10_000, 0));

        assertThat(load().orElseThrow().percent()).isCloseTo(50, within(0.1));
    }

    @ParameterizedTest
    @CsvSource({"200000 100000, true", "max 100000, false"})
    void shouldSeeANeighbourThatUsesUpTheContainersQuota(String limit, boolean disturbs) {
        processors("0-7", 2500, 2500, 2500, 2500, 2500, 2500, 2500, 2500);
        before.addAll(List.of("usage_usec 5000000", "## max", limit));
        after.addAll(List.of("usage_usec 205000000", "## max", limit));
        launchTook(10_000);

        assertThat(load().orElseThrow().disturbs()).isEqualTo(disturbs);
    }

    @ParameterizedTest
    @CsvSource({"200000, true", "-1, false"})
    void shouldReadTheQuotaOfTheOlderControlGroupsToo(String limit, boolean disturbs) {
        processors("0-7", 2500, 2500, 2500, 2500, 2500, 2500, 2500, 2500);
        before.addAll(List.of("## quota", limit, "## period", "100000", "## usage", "5000000000"));
        after.addAll(List.of("## quota", limit, "## period", "100000", "## usage", "205000000000"));
        launchTook(10_000);

        assertThat(load().orElseThrow().disturbs()).isEqualTo(disturbs);
    }

    @Test
    void shouldCountWhatWorksForAnAppAsOurs() {
        List<String> names = List.of(
                "101 10200 com.example.app:player",
                "102  1000 surfaceflinger",
                "103 10150 com.android.systemui",
                "104     0 zygote64",
                "105 10201 com.example.appstore",
                "106  1082 artd",
                "107  2000 yes",
                "108     0 update_engine");
        List<String> lines = new ArrayList<>(List.of("## names", "  PID   UID NAME"));
        lines.addAll(names);
        lines.addAll(List.of("## front", "/proc/103/oom_score_adj", "/proc/107/oom_score_adj"));
        services = Services.ofAndroid(answer(lines), Set.of("com.example.app"));
        processors("0", 8000);
        launchTook(0);
        IntStream.rangeClosed(101, 108).forEach(id -> running(id, "p" + id, 1, id < 105 ? 1500 : 500));

        assertThat(load().orElseThrow().percent()).isCloseTo(20, within(0.1));
    }

    @Test
    void shouldNotKnowWhereTheCountersStandStill() {
        processors("0-1", 0, 0);
        launchTook(100);

        assertThat(load()).isEmpty();
        assertThat(Activity.of(answer(List.of("## launcher", "50", "## uptime", "junk"))))
                .isEmpty();
    }

    @Test
    void shouldNotKnowWhereOurProcessesAreHidden() {
        processors("0-1", 10_000, 10_000);

        assertThat(load()).isEmpty();
    }
}
