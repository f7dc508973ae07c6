package io.jenkins.plugins.devicebenchmark.core.view;

import java.util.List;

/** Rows of text under headings. */
public record Table(List<String> headings, List<List<String>> rows) {
    public Table {
        headings = List.copyOf(headings);
        rows = rows.stream().map(List::copyOf).toList();
    }
}
