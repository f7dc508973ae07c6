package io.jenkins.plugins.devicebenchmark.core.alert;

import io.jenkins.plugins.devicebenchmark.core.model.Commit;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Alerts for a terminal. */
public final class AlertText {
    private static final String INDENT = " ".repeat(13);
    private static final int SERIES_LISTED = 20;

    private AlertText() {}

    /** @param notes gives what else is to be said of an alert, by name */
    public static List<String> lines(Alerts alerts, Function<Alert, Map<String, String>> notes) {
        List<String> lines = new ArrayList<>();
        for (Alert alert : alerts.all()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "%-12s %s: %s",
                    Words.of(alert.state()).toUpperCase(Locale.ROOT),
                    Words.of(alert.cause()),
                    alert.title()));
            lines.add(INDENT + "First in " + describe(alert.first(), alert.commits())
                    + alert.lastGood()
                            .map(good -> ", after "
                                    + describe(
                                            good,
                                            Commit.labels(
                                                    good.commits(),
                                                    alert.first().commits())))
                            .orElse("")
                    + ". Found by build "
                    + alert.openedBy()
                    + alert.closedBy().stream()
                            .mapToObj(build -> ", and closed by build " + build)
                            .findAny()
                            .orElse("") + ".");
            lines.add(INDENT + alert.evidence() + (alert.state().isOpen() ? " " + advice(alert.cause()) : ""));
            lines.add(INDENT + "Alert " + alert.id()
                    + notes.apply(alert).entrySet().stream()
                            .map(note -> ", " + note.getKey() + " " + note.getValue())
                            .collect(Collectors.joining()));
            if (alert.series().size() > 1) {
                alert.series().stream()
                        .limit(SERIES_LISTED)
                        .forEach(member -> lines.add(INDENT + "  " + name(member.key()) + ": "
                                + member.size().describe()
                                + (member.closed() && alert.state().isOpen() ? ", over now" : "")));
            }
            if (alert.series().size() > SERIES_LISTED) {
                lines.add(INDENT + "  and " + (alert.series().size() - SERIES_LISTED) + " more, which --json lists");
            }
        }
        if (!alerts.flaky().isEmpty()) {
            lines.add("Flaky series, which read worse and then came back by themselves:");
            alerts.flaky().stream()
                    .limit(SERIES_LISTED)
                    .forEach(one -> lines.add("  " + name(one.key()) + ": in " + one.cries() + " of " + one.builds()
                            + " builds, of which " + one.failures() + " failed"));
        }
        int count = alerts.all().size();
        lines.add(
                count == 0
                        ? "No alerts."
                        : count + (count == 1 ? " alert, " : " alerts, ")
                                + alerts.open().size() + " open.");
        return lines.stream().map(Words::printable).toList();
    }

    private static String advice(Alert.Cause cause) {
        return switch (cause) {
            case CODE ->
                "Find the commit with 'devbench bisect', or accept the alert with 'devbench thresholds decide'.";
            case SYSTEM ->
                "Check the new system, and accept the alert with 'devbench thresholds decide' if the change is expected.";
            case DEVICE -> "Check the device with 'devbench doctor', or measure against a control.";
            case FLAKY -> "Make the benchmark steadier, or mute the series with 'devbench thresholds mute'.";
        };
    }

    private static String name(SeriesKey key) {
        return key.label() + " on " + key.profile();
    }

    private static String describe(Alert.Build build, String commits) {
        return "build " + build.number() + (commits.isEmpty() ? "" : " (" + commits + ")");
    }
}
