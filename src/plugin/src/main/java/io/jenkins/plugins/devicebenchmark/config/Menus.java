package io.jenkins.plugins.devicebenchmark.config;

import hudson.util.ListBoxModel;
import java.util.Arrays;

/** The menus of forms. The first entry of each leaves the setting unset. */
public final class Menus {
    private Menus() {}

    public static ListBoxModel of(String... values) {
        ListBoxModel menu = new ListBoxModel(new ListBoxModel.Option("(not set)", ""));
        Arrays.stream(values).forEach(menu::add);
        return menu;
    }

    public static ListBoxModel rules() {
        return of("calibrated", "classic");
    }

    public static ListBoxModel results() {
        return of(ResultChoices.WORDS.toArray(String[]::new));
    }
}
