package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What a checkup found, for a bug report.
 *
 * @param serials left out of the text wherever they occur
 */
public record CheckupReport(Map<String, String> facts, List<Observation> observations, Set<String> serials) {
    private static final int DETAIL_COLUMN = 47;

    public CheckupReport {
        facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
        observations = List.copyOf(observations);
        serials = Set.copyOf(serials);
    }

    public boolean passed() {
        return count(Observation.State.FAILED) == 0;
    }

    public String headline() {
        if (!passed()) {
            return count(Observation.State.FAILED) + " of " + observations.size()
                    + " checks failed. Fix those before you measure.";
        }
        return count(Observation.State.WARNING) == 0
                ? "The device is fit for benchmarks."
                : "The device is fit for benchmarks, but read the warnings.";
    }

    /** Markdown in which all that the device said is indented as code, so that it needs no escaping. */
    public String markdown(String version) {
        List<String> lines = new ArrayList<>(List.of("# Device checkup", "", headline(), "", "## Checks", ""));
        for (Observation one : observations) {
            code(String.format(Locale.ROOT, "%-7s %-38s %s", Words.of(one.state()), one.check(), one.detail()), lines);
            if (!one.remedy().isEmpty()) {
                code(" ".repeat(DETAIL_COLUMN) + one.remedy(), lines);
            }
        }
        lines.addAll(List.of("", "## Host and device", ""));
        code(
                version + ", Java " + Runtime.version() + ", " + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch"),
                lines);
        facts.forEach((name, value) -> code(name + ": " + value, lines));
        for (Observation one : observations) {
            if (!one.output().isEmpty()) {
                lines.addAll(List.of("", "## Output of " + one.check(), ""));
                one.output().forEach(line -> code(line, lines));
            }
        }
        String text = String.join("\n", lines) + "\n";
        for (String serial : serials) {
            text = text.replace(serial, "SERIAL");
        }
        return text;
    }

    private long count(Observation.State state) {
        return observations.stream().filter(one -> one.state() == state).count();
    }

    private static void code(String text, List<String> lines) {
        text.lines().forEach(line -> lines.add("    " + line));
    }
}
