package io.jenkins.plugins.devicebenchmark;

import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A latency benchmark for tests of pairs. Its program says what its times are, so a busy machine cannot change them. */
public final class Paced {
    /** Each span is {@code $MILLIS} long, up to 30. A shell cannot read the monotonic clock itself. */
    public static final String PROGRAM =
            "{ sleep 0.03; t=$(/usr/bin/python3 -ISc \"import time; print(time.monotonic_ns())\");"
                    + " while t=$((t + 1)); do echo devbench-time a $((t - MILLIS * 1000000)) $t;"
                    + " echo devbench-time b $t $t; sleep ${PAUSE:-0.002}; done; }";

    public static final String ARGUMENTS = "name: 'paced', from: 'a', to: 'b', iterations: 5, warmup: 0";

    private Paced() {}

    /** A Pipeline whose subject is a pushed program. A first build on a busy machine is a lab fault, which may pass. */
    public static String pipeline(int millis) {
        return """
                node {
                    writeFile file: 'paced.sh', text: 'MILLIS=%d; %s'
                    withBenchmarkDevice(%s, push: "paced.sh=${env.JENKINS_HOME}/device/paced.sh") {
                        latencyBenchmark control: 'approved', command: "sh '${env.JENKINS_HOME}/device/paced.sh'", %s
                    }
                    publishBenchmarks onLabFault: 'SUCCESS'
                }
                """.formatted(millis, PROGRAM, Jobs.LOCAL, ARGUMENTS);
    }

    public static JudgedSeries series(Run<?, ?> build) {
        return build.getAction(BuildAction.class).assessment().series().get(0);
    }

    /** The files below a folder that hold a text. */
    public static List<Path> filesWith(String text, Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
