package io.jenkins.plugins.devicebenchmark.core.export;

import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.Backends;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.Wording;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Commit;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import io.jenkins.plugins.devicebenchmark.core.view.AssessmentView;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Verdicts as a comment for a pull request: what needs attention in the open, the rest folded, within a comment's size. */
public final class Markdown {
    public static final String FILE_NAME = "summary.md";

    /** Two tables of this size and the notes stay under GitHub's 65,536 characters. */
    private static final int TABLE_CHARACTERS = 20_000;

    private static final int TABLE_ROWS = 50;
    private static final int COMMITS = 5;
    private static final int CELL_CHARACTERS = 400;
    private static final int REASON_CHARACTERS = 800;
    private static final int HEADLINE_CHARACTERS = 1000;
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Cs}\\u2028\\u2029]+");
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~$]");
    /** Forges make mentions, issue links, emoji and addresses of these even when they are escaped. */
    private static final Pattern LINK_STARTS = Pattern.compile("(?i)(?:[@#!:]|\\bwww|\\bgh(?=-\\d))(?=\\S)");

    private Markdown() {}

    /**
     * @param seriesLink the address of the page of the series
     * @param conformanceLink and that of the conformance runs
     */
    public static String write(Report report, Optional<String> seriesLink, Optional<String> conformanceLink) {
        return "### Device Benchmark\n\n**" + plain(report.headline(), HEADLINE_CHARACTERS) + "**\n"
                + commits(report.assessment().commits())
                + (report.speaksOfSeries() ? series(report.assessment()) + linkTo(seriesLink) : "")
                + (report.conformance().isEmpty() ? "" : conformance(report.conformance()) + linkTo(conformanceLink));
    }

    public static String write(Report report) {
        return write(report, Optional.empty(), Optional.empty());
    }

    private static String commits(List<Commit> commits) {
        List<Commit> code = Commit.underTest(commits);
        return code.isEmpty()
                ? ""
                : code.stream()
                        .limit(COMMITS)
                        .map(commit -> commit.link()
                                .map(address -> link(plain(commit.label()), address))
                                .orElse(plain(commit.label())))
                        .collect(Collectors.joining(
                                "; ",
                                "\nMeasured: ",
                                (code.size() > COMMITS ? "; and " + (code.size() - COMMITS) + " more" : "") + "\n"));
    }

    private static String link(String markdown, String address) {
        return "[" + markdown + "](<" + address.replaceAll("[<>\\s]", "") + ">)";
    }

    private static String series(Assessment assessment) {
        AssessmentView whole = new AssessmentView(assessment);
        List<JudgedSeries> worstFirst = TextSummary.worstFirst(assessment);
        boolean profiles = whole.severalProfiles();
        Map<Boolean, List<JudgedSeries>> parts =
                worstFirst.stream().collect(Collectors.partitioningBy(judged -> new SeriesView(judged).noteworthy()));
        StringBuilder text = new StringBuilder();
        if (!profiles && !worstFirst.isEmpty()) {
            text.append("\nProfile: ")
                    .append(plain(worstFirst.get(0).series().key().profile()))
                    .append('\n');
        }
        whole.notes().forEach(note -> text.append('\n').append(plain(note)).append('\n'));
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
        return text.toString();
    }

    /** A table of backends for each case list. */
    private static String conformance(List<RunVerdict> conformance) {
        StringBuilder text = new StringBuilder("\n### Conformance\n");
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
        return text.toString();
    }

    private static String linkTo(Optional<String> link) {
        return link.map(address -> "\n" + link("All results", address) + "\n").orElse("");
    }

    private static String table(List<JudgedSeries> series, boolean profiles, boolean reasons) {
        String reference = new AssessmentView(new Assessment(series, List.of())).referenceHeading();
        boolean budgets =
                series.stream().anyMatch(one -> !one.judgement().budgets().isEmpty());
        StringBuilder table = new StringBuilder("\n| Verdict | Series | Value | " + reference + " | Change |"
                + (budgets ? " Budget |" : "") + (reasons ? " Reason |" : "") + "\n|---|---|--:|--:|--:|"
                + (budgets ? "---|" : "") + (reasons ? "---|" : "") + "\n");
        int shown = 0;
        while (shown < Math.min(series.size(), TABLE_ROWS) && table.length() < TABLE_CHARACTERS) {
            table.append(row(new SeriesView(series.get(shown++)), profiles, budgets, reasons));
        }
        if (shown < series.size()) {
            table.append("\nAnd ").append(series.size() - shown).append(" more.\n");
        }
        return table.toString();
    }

    private static String row(SeriesView view, boolean profile, boolean budget, boolean reason) {
        List<String> cells = Stream.of(
                        view.verdict(),
                        view.key().label() + (profile ? " on " + view.key().profile() : ""),
                        view.value(),
                        view.reference(),
                        view.change())
                .map(Markdown::plain)
                .collect(Collectors.toCollection(ArrayList::new));
        if (budget) {
            cells.add(plain(view.budgetText()));
        }
        if (reason) {
            String[] parts = (view.explanation() + " " + String.join(" ", view.tails()))
                    .strip()
                    .split("\n", 2);
            cells.add(
                    Stream.of(parts).map(part -> plain(part, REASON_CHARACTERS)).collect(Collectors.joining("<br>")));
        }
        return "| " + String.join(" | ", cells) + " |\n";
    }

    /** One line that renders as the text itself. */
    private static String plain(String text) {
        return plain(text, CELL_CHARACTERS);
    }

    private static String plain(String text, int longest) {
        String cut = text.length() > longest ? text.substring(0, longest) + "..." : text;
        return escape(cut);
    }

    /** A text as it stands in a cell. */
    public static String escape(String text) {
        String unlinked =
                LINK_STARTS.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("$0\u2060");
        return MARKUP.matcher(unlinked).replaceAll("\\\\$0");
    }
}
