package io.jenkins.plugins.devicebenchmark.runner.lab;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells people what a pair will compare, since a control that is the same by mistake would pass anything. */
final class Differences {
    private static final int MOST_NAMED = 8;

    private Differences() {}

    /** @param swapped the files and APKs that differ */
    static String between(Subject candidate, Subject control, List<String> swapped) {
        List<String> all = new ArrayList<>();
        if (!candidate.library().map(Digest::of).equals(control.library().map(Digest::of))) {
            all.add("the GL library");
        }
        if (!candidate.command().equals(control.command())) {
            all.add("the command");
        }
        if (!candidate.work().equals(control.work())) {
            all.add("the work");
        }
        Stream.concat(candidate.variables().keySet().stream(), control.variables().keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(
                        candidate.variables().get(name), control.variables().get(name)))
                .forEach(name -> all.add("the variable " + name));
        all.addAll(swapped);
        if (all.isEmpty()) {
            return "It is the same as the candidate. Pairs cannot see a change outside the subject, such as in the system's driver.";
        }
        return "It differs from the candidate in "
                + all.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more." : ".");
    }
}
