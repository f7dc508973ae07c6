package io.jenkins.plugins.devicebenchmark.core.subject;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A text in which each secret stands by its name. */
record Template(List<Part> parts) {
    /** @param text the variable's name if it is a secret */
    record Part(String text, boolean secret) {}

    Template {
        parts = parts.stream().filter(part -> !part.text().isEmpty()).toList();
    }

    static Template ofSecret(String name) {
        return new Template(List.of(new Part(name, true)));
    }

    String fill(UnaryOperator<String> valueOfSecret) {
        return parts.stream()
                .map(part -> part.secret() ? valueOfSecret.apply(part.text()) : part.text())
                .collect(Collectors.joining());
    }
}
