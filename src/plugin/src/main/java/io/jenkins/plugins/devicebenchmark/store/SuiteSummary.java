package io.jenkins.plugins.devicebenchmark.store;

import io.jenkins.plugins.devicebenchmark.core.model.SuiteChange;
import java.io.Serializable;
import org.jenkinsci.plugins.scriptsecurity.sandbox.whitelists.Whitelisted;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The geometric mean of a suite's paired changes, as a Pipeline and the remote API read it. */
@ExportedBean(defaultVisibility = 3)
public final class SuiteSummary implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final String profile;
    private final int series;
    private final double change;
    private final String text;

    SuiteSummary(SuiteChange suite) {
        name = suite.name();
        profile = suite.profile();
        series = suite.series();
        change = suite.change();
        text = suite.describe();
    }

    @Whitelisted
    @Exported
    public String getName() {
        return name;
    }

    @Whitelisted
    @Exported
    public String getProfile() {
        return profile;
    }

    /** How many paired changes it is the mean of. */
    @Whitelisted
    @Exported
    public int getSeries() {
        return series;
    }

    /** In percent. Above zero the candidate is worse. */
    @Whitelisted
    @Exported
    public double getChange() {
        return change;
    }

    /** Such as "4.2% slower, over 12 series". */
    @Whitelisted
    @Exported
    public String getText() {
        return text;
    }

    @Override
    public String toString() {
        return name + ": " + text;
    }
}
