package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import java.io.IOException;
import java.util.Optional;

/** A control that series are to be held against. It is opened only when its turn comes. */
public interface ControlChoice {
    /** For people. It never holds a variable's value. */
    String name();

    /** Its digest, if it is an approved subject. */
    Optional<String> approved();

    /** @throws InputException if it is missing, damaged or not for this device */
    Subject open() throws IOException;
}
