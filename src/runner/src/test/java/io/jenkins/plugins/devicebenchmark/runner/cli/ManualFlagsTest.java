package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Holds every flag in the manual's prose and tables to the program that it belongs to. */
class ManualFlagsTest {
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z][\\w-]*");

    /** The flags of other people's tools that a page names without the tool's own name before them. */
    private static final Map<String, Set<String>> OF_OTHER_TOOLS = Map.of(
            "importing.md", Set.of("--benchmark-json", "--benchmark_context", "--export-json", "--results-file"));

    /** The folders of the project's other programs, by the pages that name their flags alone. */
    private static final Map<String, String> OF_OTHER_PROGRAMS = Map.of(
            "devbench-gl.md", "native-gl/src",
            "figures.md", "benchmarks",
            "tested.md", "benchmarks",
            "CONTRIBUTING.md", "bin");

    private final CommandLine devbench = Devbench.commandLine();

    @Test
    void shouldNameOnlyFlagsThatExist() throws IOException {
        List<String> named = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        for (Path page : Manual.pages()) {
            String name = page.getFileName().toString();
            Set<String> anyProgram = new HashSet<>(flagsOf(devbench));
            anyProgram.addAll(OF_OTHER_TOOLS.getOrDefault(name, Set.of()));
            if (OF_OTHER_PROGRAMS.containsKey(name)) {
                anyProgram.addAll(flagsInSources(OF_OTHER_PROGRAMS.get(name)));
            }
            String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
            for (String code : ManualTable.code(prose)) {
                Set<String> flags = flagsIn(code);
                named.addAll(flags);
                if (!flags.isEmpty()) {
                    flags.removeAll(code.startsWith("--") ? anyProgram : flagsOfCall(code));
                    flags.removeIf(flag -> flag.startsWith("--deqp-"));
                    flags.forEach(flag -> unknown.add(name + ": " + flag + " in `" + code + "`"));
                }
            }
        }

        assertThat(named).hasSizeGreaterThan(30);
        assertThat(unknown)
                .as(
                        "Correct these flags. If one is another tool's, write the tool's name before it, or add it to OF_OTHER_TOOLS")
                .isEmpty();
    }

    /** The flags that can follow the words with which a piece of code starts. Other people's tools may have any. */
    private Set<String> flagsOfCall(String code) throws IOException {
        List<String> words = List.of(code.replaceFirst("^(bin/)?devbench ", "").split("\\s+"));
        String program = words.get(0);
        if (program.startsWith("--") || devbench.getSubcommands().containsKey(program)) {
            CommandLine command = devbench;
            for (int at = 0; at < words.size() && command.getSubcommands().containsKey(words.get(at)); at++) {
                command = command.getSubcommands().get(words.get(at));
            }
            // A bisection takes the flags of a benchmark too.
            return flagsOf("bisect".equals(program) ? devbench : command);
        }
        if ("devbench-gl".equals(program)) {
            return flagsInSources("native-gl/src");
        }
        if (program.matches("(bin|benchmarks|native-gl)/.+")) {
            return flagsInSources(program.substring(0, program.indexOf('/')));
        }
        return code.matches("(?s)(bin/)?devbench .*") ? Set.of() : flagsIn(code);
    }

    /** With those of its subcommands. */
    private static Set<String> flagsOf(CommandLine command) {
        return Stream.concat(
                        command.getCommandSpec().optionsMap().keySet().stream(),
                        command.getSubcommands().values().stream().flatMap(below -> flagsOf(below).stream()))
                .collect(Collectors.toSet());
    }

    private static Set<String> flagsInSources(String folder) throws IOException {
        Set<String> flags = new HashSet<>();
        try (Stream<Path> files = Files.walk(Manual.ROOT.resolve(folder))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> file.getFileName().toString().matches("[\\w-]+(\\.(c|py|sh|java))?"))
                    .toList()) {
                flags.addAll(flagsIn(Files.readString(file, StandardCharsets.ISO_8859_1)));
            }
        }
        return flags;
    }

    private static Set<String> flagsIn(String text) {
        return FLAG.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(HashSet::new));
    }
}
