package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.Objects;
import java.util.function.Supplier;

/** What messages call an option. Like a locale, it holds for a thread and for the threads that this starts. */
public enum Spelling {
    /** {@code --min-battery}, unless another is chosen. */
    FLAGS,
    /** {@code minBattery}, as steps and Configuration as Code have it. */
    ARGUMENTS,
    /** The title of its field in a form. */
    TITLES;

    private static final ThreadLocal<Spelling> CHOSEN = new InheritableThreadLocal<>();

    public static Spelling current() {
        return Objects.requireNonNullElse(CHOSEN.get(), FLAGS);
    }

    /** One of two pieces of advice, for what is done with a command in one place and on a page in the other. */
    public static String advice(String commandLine, String jenkins) {
        return current() == FLAGS ? commandLine : jenkins;
    }

    public <T> T during(Supplier<T> work) {
        Spelling before = CHOSEN.get();
        CHOSEN.set(this);
        try {
            return work.get();
        } finally {
            CHOSEN.set(before);
        }
    }
}
