package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.runner.Description;
import org.junit.runner.manipulation.Filter;

/** The argument {@code class}: classes and {@code CLASS#METHOD}, with commas between them. */
final class ClassFilter extends Filter {
    private final List<String> names;

    ClassFilter(String names) {
        this.names = Arrays.asList(names.split(","));
    }

    /** The tests of a suite that this lets through. */
    List<Description> testsOf(Description suite) {
        List<Description> tests = new ArrayList<>();
        if (suite.isTest() && shouldRun(suite)) {
            tests.add(suite);
        }
        suite.getChildren().forEach(child -> tests.addAll(testsOf(child)));
        return tests;
    }

    @Override
    public boolean shouldRun(Description test) {
        if (!test.isTest()) {
            return test.getChildren().stream().anyMatch(this::shouldRun);
        }
        return names.contains("")
                || names.contains(test.getClassName())
                || names.contains(test.getClassName() + "#" + test.getMethodName());
    }

    @Override
    public String describe() {
        return String.join(",", names);
    }
}
