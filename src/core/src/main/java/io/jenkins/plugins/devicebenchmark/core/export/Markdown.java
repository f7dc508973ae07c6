package io.jenkins.plugins.devicebenchmark.core.export;

import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.Backends;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.Wording;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.view.Figures;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Verdicts as a comment for a pull request: what needs attention in the open, the rest folded, within a comment's size. */
public final class Markdown {
    public static final String FILE_NAME = "summary.md";

    /** Two tables of this size stay under GitHub's 65,536 characters. */
    private static final int TABLE_CHARACTERS = 28_000;

    private static final int TABLE_ROWS = 50;
    private static final int CELL_CHARACTERS = 400;
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Cs}\\u2028\\u2029]+");
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$]");
    /** Forges make mentions, issue links, emoji and addresses of these even when they are escaped. */
    private static final Pattern LINK_STARTS = Pattern.compile("(?i)(?:[@#!:]|\\bwww|\\bgh(?=-\\d))(?=\\S)");

    private Markdown() {}

    /** @param link the address of the full results */
    public static String write(Assessment assessment, Optional<String> link) {
        List<JudgedSeries> worstFirst = TextSummary.worstFirst(assessment);
        boolean profiles = worstFirst.stream()
                        .map(one -> one.series().key().profile())
                        .distinct()
                        .count()
                > 1;
        Map<Boolean, List<JudgedSeries>> parts =
                worstFirst.stream().collect(Collectors.partitioningBy(Markdown::needsAttention));
        StringBuilder text =
                new StringBuilder("### Device Benchmark\n\n**" + TextSummary.headline(assessment) + "**\n");
        if (!profiles && !worstFirst.isEmpty()) {
            text.append("\nProfile: ")
                    .append(plain(worstFirst.get(0).series().key().profile()))
                    .append('\n');
        }
        if (!parts.get(true).isEmpty()) {
            text.append(table(parts.get(true), profiles, true));
        }
        if (!parts.get(false).isEmpty()) {
            text.append("\n<details><summary>")
                    .append(TextSummary.counts(new Assessment(parts.get(false), List.of())::count))
                    .append("</summary>\n")
                    .append(table(parts.get(false), profiles, false))
                    .append("\n</details>\n");
        }
        return text + linkTo(link);
    }

    /** A table of backends for each case list. */
    public static String write(List<RunVerdict> conformance, Optional<String> link) {
        StringBuilder text = new StringBuilder("### Conformance\n");
        for (Backends table :
                Backends.byList(conformance.stream().limit(TABLE_ROWS).toList())) {
            text.append("\n| ")
                    .append(plain(table.title()))
                    .append(" | ")
                    .append(String.join(" | ", table.headings()))
                    .append(" | Extent | Result |\n|---|")
                    .append("--:|".repeat(table.headings().size()))
                    .append("---|---|\n");
            for (RunVerdict verdict : table.verdicts()) {
                List<String> cells =
                        new ArrayList<>(List.of(plain(verdict.run().key().profile())));
                cells.addAll(table.cells(verdict));
                cells.addAll(List.of(Wording.extent(verdict), Wording.changes(verdict)));
                text.append("| ").append(String.join(" | ", cells)).append(" |\n");
            }
        }
        return text + linkTo(link);
    }

    private static String linkTo(Optional<String> link) {
        return link.map(address -> "\n[All results](<" + address.replaceAll("[<>\\s]", "") + ">)\n")
                .orElse("");
    }

    /** A large improvement may be a broken benchmark. */
    private static boolean needsAttention(JudgedSeries judged) {
        return judged.verdict() == Verdict.FAIL
                || judged.verdict() == Verdict.INCONCLUSIVE
                || judged.judgement()
                        .comparison()
                        .filter(Judgement.Comparison::improved)
                        .isPresent();
    }

    private static String table(List<JudgedSeries> series, boolean profiles, boolean reasons) {
        StringBuilder table = new StringBuilder("\n| Verdict | Series | Value | Threshold | Change |"
                + (reasons ? " Reason |" : "") + "\n|---|---|--:|--:|--:|" + (reasons ? "---|" : "") + "\n");
        int shown = 0;
        while (shown < Math.min(series.size(), TABLE_ROWS) && table.length() < TABLE_CHARACTERS) {
            table.append(row(series.get(shown++), profiles, reasons));
        }
        if (shown < series.size()) {
            table.append("\nAnd ").append(series.size() - shown).append(" more.\n");
        }
        return table.toString();
    }

    private static String row(JudgedSeries judged, boolean profile, boolean reason) {
        Series series = judged.series();
        String unit = series.metric().unit();
        List<String> cells = new ArrayList<>(List.of(
                Words.of(judged.verdict()),
                series.key().label() + (profile ? " on " + series.key().profile() : ""),
                Figures.quantity(series.value(), unit),
                judged.threshold()
                        .map(threshold -> Figures.quantity(threshold.value(), unit))
                        .orElse(Figures.NONE),
                judged.judgement()
                        .comparison()
                        .map(comparison -> Figures.change(
                                comparison.change(), series.metric().kind()))
                        .orElse(Figures.NONE)));
        if (reason) {
            cells.add(judged.judgement().reason());
        }
        return cells.stream().map(Markdown::plain).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    /** One line that renders as the text itself. */
    private static String plain(String text) {
        String cut = text.length() > CELL_CHARACTERS ? text.substring(0, CELL_CHARACTERS) + "..." : text;
        String unlinked =
                LINK_STARTS.matcher(BREAKS.matcher(cut).replaceAll(" ")).replaceAll("$0\u2060");
        return MARKUP.matcher(unlinked).replaceAll("\\\\$0");
    }
}
