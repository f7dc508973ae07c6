package io.jenkins.plugins.devicebenchmark.core.options;

import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** One option, as a step's argument, a command's flag and a form's field. In a message it has the current {@link Spelling}. */
public final class Option<T> {
    private final String name;
    private final Value<T> value;
    private final String title;
    private final String description;
    private String flag;
    private String standard;

    /** @param description for the command line's help; null for an option that the runner is not given */
    Option(String name, Value<T> value, String title, String description) {
        this.name = name;
        this.value = value;
        this.title = title;
        this.description = description;
        flag = "--" + name.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    /** One that only Jenkins acts on. */
    Option(String name, Value<T> value, String title) {
        this(name, value, title, null);
    }

    /** For a flag that is not the name with dashes. */
    Option<T> flagged(String other) {
        flag = other;
        return this;
    }

    Option<T> byDefault(Object text) {
        standard = text.toString();
        return this;
    }

    /** As a step's argument. */
    public String name() {
        return name;
    }

    public Optional<String> flag() {
        return Optional.ofNullable(description).map(described -> flag);
    }

    public String title() {
        return title;
    }

    public Value<T> value() {
        return value;
    }

    public String description() {
        return description + (isList() ? " Repeatable." : "") + (standard == null ? "" : " Default: " + standard + ".");
    }

    public boolean isList() {
        return value.shape() == Value.Shape.LIST;
    }

    /** Its default as a user would write it; empty if it has none, or one that depends on other things. */
    public Optional<String> standardText() {
        return Optional.ofNullable(standard);
    }

    /** Its value when it is not given. Only for an option that has a default. */
    public T standard() {
        return parse(Objects.requireNonNull(standard, name));
    }

    /** @throws InputException if it cannot take this */
    public T parse(String text) {
        return value.parser().apply(toString(), text);
    }

    /** For a message that tells somebody to give this text. */
    public String givenAs(String text) {
        return Spelling.current() == Spelling.FLAGS ? this + " " + text : this + ": '" + text + "'";
    }

    @Override
    public String toString() {
        return switch (Spelling.current()) {
            case FLAGS -> flag;
            case ARGUMENTS -> name;
            case TITLES -> "'" + title + "'";
        };
    }
}
