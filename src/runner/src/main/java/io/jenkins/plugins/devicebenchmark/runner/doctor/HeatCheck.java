package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Whether the device is capped or warm as it is found. Provisioning would wait both away unseen. */
final class HeatCheck implements Check<LabDevice> {
    private static final String CAPS = "Frequency caps";
    private static final String WARMTH = "Temperature";
    private static final String COOL_IT =
            "Cool it: take its case off, dim its screen, limit its charging, or add a fan.";

    @Override
    public List<Observation> make(LabDevice device) throws LabFault, InterruptedException {
        Condition now = Condition.read(device);
        List<Observation> found = new ArrayList<>(List.of(caps(now)));
        if (now.thermal().celsius().isPresent() && now.throttles().coolCelsius().isPresent()) {
            found.add(warmth(now));
        }
        return found;
    }

    private static Observation caps(Condition now) {
        Caps caps = now.throttles().caps();
        if (!now.throttles().shown()) {
            return Observation.absent(
                    CAPS,
                    "The device does not show its frequency limits, so throttling would go unnoticed.",
                    "Measure against a control, which throttling slows just as much.");
        }
        if (caps.isEmpty()) {
            return Observation.ok(CAPS, "No clock that the device shows is limited.");
        }
        return Observation.warning(
                CAPS,
                "The device's clocks are limited: " + caps.text() + ".",
                now.isWarm()
                        ? COOL_IT + " No run starts while heat limits the clocks."
                        : "Turn off its battery saver and any game mode, and undo limits that were set by hand."
                                + " If a limit stays, benchmarks run with it and the results say so.");
    }

    private static Observation warmth(Condition now) {
        String detail = String.format(
                Locale.ROOT,
                "It is at %.1f C, and runs wait for %.1f C or until it stops cooling.",
                now.thermal().celsius().orElseThrow(),
                now.throttles().coolCelsius().orElseThrow());
        return now.isWarm() ? Observation.warning(WARMTH, detail, COOL_IT) : Observation.ok(WARMTH, detail);
    }
}
