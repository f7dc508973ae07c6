package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Repeats GLSL. */
final class Lines {
    private Lines() {}

    /** The text once for each index, which takes the place of {@code @i@}. */
    static String repeat(int count, String text) {
        return of(count, index -> text.replace("@i@", String.valueOf(index)));
    }

    static String of(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining());
    }
}
