package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.runner.cli.ExampleOutcome.Reply;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PretendApp;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Runs each page's command lines in order, in a folder of their own, with shortened runs and the lab's phones.
 * {@link ExampleOutcome} checks what each has done.
 */
@Tag("slow")
class ExamplesTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final Map<String, String> SHORTER = Map.of(
            "run compiler.*",
            "--iterations 1",
            "run compiler(?!.*--cases|.*--shaders).*",
            "--cases valid.texture.plain.1",
            "run compiler.*--runs.*",
            "--runs 1 --append",
            "run unit-rate.*",
            "--duration 0.6 --warmup 0 --runs 1 --rerun-budget 20",
            ".*--control-.*",
            "--pair-budget 1",
            "run system-load.*",
            "--duration 0.3 --rounds 1 --min-idle 0",
            "run system-load.*--workload.*",
            "--work 10",
            "run latency.*",
            "--iterations 4 --warmup 0",
            ".*--expect-renderer.*",
            "--expect-renderer llvmpipe --env LIBGL_ALWAYS_SOFTWARE=1",
            "conformance run.*",
            "--no-gl");

    @RegisterExtension
    final PretendApp app = new PretendApp();

    private final List<Phone> phones = new ArrayList<>();

    private CommandLine parser;

    @TempDir
    private Path folder;

    static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>();
        for (Path page : Manual.pages()) {
            if (!Manual.commands(page).isEmpty()) {
                pages.add(Manual.ROOT.relativize(page).toString());
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void shouldRunTheExamplesOf(String page) throws IOException, InterruptedException {
        TestGl.assumeMesa();
        parser = commandLine();
        new ExampleFiles(folder).provideFor(page.replace("docs/", ""));
        for (List<String> words : Manual.commands(Manual.ROOT.resolve(page))) {
            String example = String.join(" ", words);
            if (example.startsWith("doctor ")) {
                continue;
            }
            if (example.matches("run .*--reference thresholds.*")) {
                // Runs this short are noisy, and must still pass. A control is also held to its approved rate.
                String edit = "thresholds edit --store thresholds --series * --scale 0.01 --margin 90 --reason Short";
                assertThat(execute(edit.split(" ")).status()).isZero();
            }
            plugInPhonesFor(example);
            if (words.contains("--app")) {
                app.draw(phones.get(0), words.get(words.indexOf("--app") + 1), 50);
            }
            check(example, adapted(words, example));
        }
    }

    /** Apart from its page, since the doctor's System Load takes other tests for a lab fault. */
    @Test
    @Tag("measures")
    void shouldFindThisMachineFitWhenItIsOtherwiseIdle() throws IOException, InterruptedException {
        TestGl.assumeMesa();
        parser = commandLine();
        for (List<String> words : Manual.commands(Manual.ROOT.resolve("docs/lab.md"))) {
            if ("doctor".equals(words.get(0))) {
                String example = String.join(" ", words);
                check(example, adapted(words, example));
            }
        }

        assertThat(folder.resolve("checkup.md")).content().contains("is fit for benchmarks");
    }

    private void plugInPhonesFor(String example) throws IOException, InterruptedException {
        int needed = example.contains("--count 2") ? 2 : example.matches(".*(--model|SERIAL).*") ? 1 : 0;
        while (phones.size() < needed) {
            phones.add(LAB.plugIn("Pixel 9"));
        }
    }

    private String[] adapted(List<String> words, String example) {
        if (example.startsWith("bisect ")) {
            return Stream.concat(
                            words.stream(),
                            Stream.of("--lab-home", folder.resolve("lab").toString()))
                    .toArray(String[]::new);
        }
        List<String> line = new ArrayList<>();
        words.forEach(word -> line.add(standIn(word, example)));
        SHORTER.forEach((pattern, options) -> {
            if (example.matches(pattern)) {
                List<String> added = List.of(options.split(" "));
                for (String flag : added) {
                    int given = line.indexOf(flag);
                    if (flag.startsWith("--") && given >= 0) {
                        line.subList(given, given + 2).clear();
                    }
                }
                line.addAll(added);
            }
        });
        Map<String, Object> lab = new HashMap<>(Map.of("--lab-home", "lab"));
        if (!example.matches("run .*--lease.*")) {
            lab.putAll(Map.of("--adb-port", LAB.port(), "--adb", LAB.adb()));
            if (!example.contains("--device local")) {
                lab.put("--gl-binary", LAB.glBinary());
            }
        }
        CommandSpec command = parsed(parser, words).commandSpec();
        lab.keySet().retainAll(command.optionsMap().keySet());
        lab.forEach((option, value) -> line.addAll(List.of(option, value.toString())));
        for (int at = 1; at < line.size(); at++) {
            OptionSpec option = command.optionsMap().get(line.get(at - 1));
            if (option != null && option.paramLabel().matches("FILE|DIR")) {
                line.set(at, folder.resolve(line.get(at)).toString());
            }
        }
        return line.toArray(String[]::new);
    }

    /** For the arguments that neither the parser's paths nor a further option can adapt. */
    private String standIn(String word, String example) {
        if (example.startsWith("import ") && word.endsWith(".json")) {
            return folder.resolve(word).toString();
        }
        if (word.matches("(\\./|mpv ).*")) {
            return "cd '" + folder + "' && PATH=.:$PATH exec " + word;
        }
        return switch (word) {
            case "SERIAL" -> phones.get(0).serial();
            case "valid.lighting.*" -> "valid.lighting.point.1.v*";
            default -> word;
        };
    }

    private void check(String example, String[] line) throws IOException, InterruptedException {
        Reply reply = execute(line);

        String told = "devbench " + example + "\n" + reply.err() + reply.out();
        assertThat(reply.err()).as(told).doesNotContain("devbench: ");
        assertThat(reply.status()).as(told).isZero();
        ParseResult parsed = parsed(commandLine(), List.of(line));
        try {
            new ExampleOutcome(folder, parsed, reply.out(), words -> execute(adapted(words, String.join(" ", words))))
                    .check();
        } catch (AssertionError wrong) {
            throw new AssertionError(told + wrong.getMessage(), wrong);
        }
    }

    private Reply execute(String... line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Devbench.execute(commandLine(), new PrintWriter(out), new PrintWriter(err), line);
        return new Reply(status, out.toString(), err.toString());
    }

    private CommandLine commandLine() {
        return Devbench.commandLine().registerConverter(Path.class, folder::resolve);
    }

    private static ParseResult parsed(CommandLine parser, List<String> words) {
        ParseResult parsed = parser.parseArgs(words.toArray(String[]::new));
        while (parsed.hasSubcommand()) {
            parsed = parsed.subcommand();
        }
        return parsed;
    }
}
