package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;

/** A row about one series, in a table that can be grouped and filtered. */
public interface Listed {
    SeriesKey key();

    /** The word by which rows are counted and filtered, such as a verdict. It also serves as a class of style. */
    String state();

    /** Whether it should be seen without opening a group. */
    boolean noteworthy();
}
