package io.jenkins.plugins.devicebenchmark.runner.lab;

import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Method;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ManagedBench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Sides;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceLost;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.CapGuard;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.ClockRange;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Condition;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Fitness;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Thermal;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.ThermalWatch;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Payload;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Station;
import io.jenkins.plugins.devicebenchmark.runner.lab.watch.Watch;
import io.jenkins.plugins.devicebenchmark.runner.program.GlSettings;
import io.jenkins.plugins.devicebenchmark.runner.program.GlTool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Measures on a provisioned device, and lets no number through from an attempt during which it was hot, capped or lost. */
final class LabBench implements ManagedBench {
    private static final int ATTEMPTS = 4;
    private static final String RESTARTED = "restarted its framework";
    private static final String OVERHEATS = ". The workload overheats it. If it did not in earlier builds, the change"
            + " may be the cause. Otherwise cool the device better, or use a shorter or lighter workload. "
            + LabOptions.IGNORE_THERMAL + " measures regardless, which is best done against a control.";

    private final Station station;
    private final Supplier<Payload> payload;
    private final Fitness fitness;
    private final Duration watchInterval;
    private final Watch surroundings;
    /** A pair is far shorter than a run, so it need not start as cool as a run has turned out to need. */
    private final CapGuard ofRuns;

    private final CapGuard ofPairs;
    private final Progress progress;
    private final Runnable onClose;
    private final AtomicBoolean closed = new AtomicBoolean();
    private Optional<LabFault> beyondRecovery = Optional.empty();

    LabBench(
            Station station,
            Supplier<Payload> payload,
            Fitness fitness,
            Duration watchInterval,
            Progress progress,
            Runnable onClose) {
        this.station = station;
        this.payload = payload;
        this.fitness = fitness;
        this.watchInterval = watchInterval;
        this.progress = progress;
        this.onClose = onClose;
        surroundings = new Watch(fitness.ignoreLoad(), progress);
        ofRuns = new CapGuard(station.cooling(), fitness, progress);
        ofPairs = new CapGuard(station.cooling(), fitness, progress);
    }

    @Override
    public Device device() {
        return station.ready().device();
    }

    @Override
    public GlTool gl() {
        return station.ready().gl();
    }

    @Override
    public String profile() {
        return station.profile();
    }

    @Override
    public Map<String, String> facts() {
        return station.facts();
    }

    @Override
    public List<Series> measure(Launch launch) throws LabFault, InterruptedException {
        return measure(() -> surroundings.around(launch, device(), gl()), ofRuns);
    }

    @Override
    public List<Series> measureUnwatched(Launch launch) throws LabFault, InterruptedException {
        return measure(launch, ofPairs);
    }

    @Override
    public boolean overheatsInPairs() {
        return Double.isFinite(ofPairs.startCelsius());
    }

    @Override
    public Duration rested() {
        return station.cooling().rested();
    }

    private List<Series> measure(Launch launch, CapGuard guard) throws LabFault, InterruptedException {
        if (beyondRecovery.isPresent()) {
            throw new LabFault(beyondRecovery.get().getMessage(), beyondRecovery.get());
        }
        List<String> discarded = new ArrayList<>();
        double firstStart = guard.startCelsius();
        while (discarded.size() < ATTEMPTS) {
            if (!discarded.isEmpty()) {
                progress.say("Repeating the measurement (attempt " + (discarded.size() + 1) + " of " + ATTEMPTS + ").");
            }
            try {
                Optional<List<Series>> measured = unlessRestarted(() -> attempt(launch, guard, discarded));
                if (measured.isPresent()) {
                    return measured.get();
                }
            } catch (DeviceLost loss) {
                Condition before = station.ready().condition();
                discarded.add(
                        recover(loss)
                                ? "rebooted"
                                : station.ready().condition().hasFrameworkOf(before)
                                        ? "lost its connection"
                                        : RESTARTED);
            }
        }
        throw new LabFault("All " + ATTEMPTS + " attempts at a measurement were discarded, because " + station.serial()
                + " " + String.join(", ", discarded)
                + (discarded.contains(RESTARTED)
                        ? ". Find out why with 'adb logcat -b crash'; the workload or its driver may be the cause."
                        : guard.startCelsius() < firstStart
                                ? OVERHEATS
                                : ". Check its cooling and its cable, or use a shorter or lighter workload."));
    }

    /** While the framework is down, the device seems to have no sensors and no apps, and to refuse every APK. */
    private <T> T unlessRestarted(Attempt<T> attempt) throws LabFault, InterruptedException {
        try {
            return attempt.make();
        } catch (DeviceLost loss) {
            throw loss;
        } catch (LabFault | InputException failure) {
            sameBoot(Condition.read(device()));
            throw failure;
        }
    }

    @FunctionalInterface
    private interface Attempt<T> {
        T make() throws LabFault, InterruptedException;
    }

    private Optional<List<Series>> attempt(Launch launch, CapGuard guard, List<String> discarded)
            throws LabFault, InterruptedException {
        Condition before = sameBoot(station.awaitFit(guard.startCelsius()));
        List<Series> measured;
        ThermalWatch.Seen seen;
        try (ThermalWatch watch = ThermalWatch.start(device(), before, watchInterval, this::spoils)) {
            measured = launch.run();
            seen = watch.finish();
        }
        // This also unmasks a "crash" that was the device going down.
        Condition after = sameBoot(Condition.read(device()));
        List<Caps> looks = new ArrayList<>(seen.caps());
        looks.add(after.throttles().caps());
        Optional<String> capped = guard.spoils(before, looks, after);
        Optional<String> spoiled = seen.finding().or(() -> spoils(after)).or(() -> capped);
        if (spoiled.isPresent()) {
            progress.say("Discarding the run: " + station.serial() + " " + spoiled.get() + ".");
            discarded.add(spoiled.get());
            return Optional.empty();
        }
        Map<String, String> facts = runFacts(before, after, discarded);
        if (before.throttles().shown()) {
            facts.put(Caps.FACT, Caps.mean(looks).text());
        }
        return Optional.of(measured.stream()
                .map(series -> series.withRuns(
                        series.runs().stream().map(run -> run.withFacts(facts)).toList()))
                .toList());
    }

    private Optional<String> spoils(Condition now) {
        Station.Ready ready = station.ready();
        if (ready.clocksLocked() && !now.clocks().equals(ready.condition().clocks())) {
            return Optional.of("left its locked clocks (" + ClockRange.describe(now.clocks()) + ")");
        }
        return fitness.spoils(now.thermal(), ready.identity());
    }

    private Condition sameBoot(Condition now) throws DeviceLost {
        if (!now.booted() || !now.bootId().equals(station.ready().condition().bootId())) {
            throw new DeviceLost(station.serial() + " has restarted.");
        }
        now.requireFrameworkOf(station.ready().condition(), station.serial());
        return now;
    }

    @Override
    public Method method() {
        return station.method();
    }

    @Override
    public void follow(Method approved) throws LabFault, InterruptedException {
        try {
            station.follow(approved);
        } catch (DeviceLost loss) {
            recover(loss);
        }
    }

    @Override
    public GlSettings glSettings() {
        return station.setup().gl();
    }

    @Override
    public Subject subject() {
        Payload delivered = payload.get();
        return new Subject(
                glSettings().library(),
                glSettings().environment(),
                delivered.files(device(), Map.of()),
                delivered.apks(),
                Optional.empty(),
                OptionalInt.empty());
    }

    @Override
    public void requireCandidate() throws LabFault, InterruptedException {
        station.requireCandidate();
    }

    @Override
    public Sides sides(Subject candidate, Subject control) {
        return new LabSides(this, station, candidate, control, progress);
    }

    @Override
    public Sides guests(Subject candidate, Subject control) {
        return new GuestSides(this, station, new SideTools(station.setup(), candidate, control));
    }

    @Override
    public Optional<String> inspect() throws LabFault, InterruptedException {
        Condition now = sameBoot(Condition.read(device()));
        return spoils(now).or(() -> ofRuns.spoils(now));
    }

    @Override
    public boolean recover(DeviceLost loss) throws LabFault, InterruptedException {
        String bootId = station.ready().condition().bootId();
        try {
            station.recover(loss);
            return !bootId.equals(station.ready().condition().bootId());
        } catch (LabFault fault) {
            beyondRecovery = Optional.of(fault);
            throw fault;
        }
    }

    private static Map<String, String> runFacts(Condition before, Condition after, List<String> discarded) {
        Map<String, String> facts = new LinkedHashMap<>();
        before.thermal().degrees().ifPresent(degrees -> facts.put("temperature.before", degrees));
        after.thermal().degrees().ifPresent(degrees -> facts.put("temperature.after", degrees));
        facts.put(
                "thermal",
                (before.thermal().state() == Thermal.State.COOL ? after : before)
                        .thermal()
                        .word());
        after.battery().percent().ifPresent(percent -> facts.put("battery", Integer.toString(percent)));
        if (!discarded.isEmpty()) {
            facts.put("repeatedBecause", String.join(", ", discarded));
        }
        return facts;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            onClose.run();
        }
    }
}
