package io.jenkins.plugins.devicebenchmark.steps;

import static org.assertj.core.api.Assertions.assertThat;

import groovy.lang.GroovyShell;
import hudson.model.Result;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jenkinsci.plugins.pipeline.modeldefinition.parser.Converter;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.cps.Snippetizer;
import org.jenkinsci.plugins.workflow.cps.SnippetizerTester;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepConfigTester;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

/** Every argument of every step, found by reflection so that a new one cannot be forgotten. */
class StepArgumentsTest extends OneJenkins {
    /** Flags that the plugin gives itself, that benchmarkRule stands for, or that are the agent's own business. */
    private static final Set<String> NOT_ARGUMENTS = Set.of(
            "--help",
            "--version",
            "--out",
            "--append",
            "--reference",
            "--secret",
            "--no-summary",
            "--quiet",
            "--baseline",
            "--quarantine",
            "--lease",
            "--owner",
            "--holder",
            "--lab-home",
            "--rule",
            "--reruns",
            "--reference-profile",
            "--set");

    /** All benchmarks share the flags of a control, and the runner refuses those that can have no effect. */
    private static final Map<String, Set<String>> WITHOUT_EFFECT = Map.of(
            "compilerBenchmark", Set.of("--control-command", "--control-work"),
            "latencyBenchmark", Set.of("--control-gl-library", "--control-work"));

    @Test
    void shouldHaveHelpAndAPlaceInTheReference() throws Exception {
        String reference = Files.readString(Jobs.root().resolve("docs/steps.md"));
        assertThat(steps()).hasSizeGreaterThanOrEqualTo(6);
        for (StepDescriptor step : steps()) {
            assertThat(DescribableModel.of(step.clazz).getHelp())
                    .as(step.getFunctionName())
                    .isNotBlank();
            assertThat(reference).contains("`" + step.getFunctionName() + "`");
            for (DescribableParameter argument : DescribableModel.of(step.clazz).getParameters()) {
                assertThat(jenkins.executeOnServer(() -> step.getHelpFile(argument.getName())))
                        .as(step.getFunctionName() + " " + argument.getName())
                        .isNotNull();
                assertThat(reference).contains("`" + argument.getName() + "`");
            }
        }
    }

    @Test
    void shouldSurviveTheFormAndTheSnippetGenerator() throws Exception {
        SnippetizerTester snippets = new SnippetizerTester(jenkins);
        for (StepDescriptor descriptor : steps()) {
            Step empty = descriptor.clazz.getConstructor().newInstance();
            Step full = Examples.filled(descriptor.clazz);
            // A form takes five seconds, so one empty form stands for all: they are made of the same controls.
            for (Step step : empty instanceof WithBenchmarkDeviceStep ? List.of(empty, full) : List.of(full)) {
                assertThat(new StepConfigTester(jenkins).configRoundTrip(step))
                        .usingRecursiveComparison()
                        .isEqualTo(step);
            }
            for (Step step : List.of(empty, full)) {
                snippets.assertParseStep(step, Snippetizer.object2Groovy(step));
            }
            assertThat(Snippetizer.object2Groovy(empty)).doesNotContain(":");
        }
        snippets.assertGenerateSnippet(
                """
                {"stapler-class": "%s", "model": "Pixel 9", "labels": "fast\\n cool", "install": "", "minBattery": "", "noGl": false}
                """.formatted(WithBenchmarkDeviceStep.class.getName()),
                "withBenchmarkDevice(labels: ['fast', 'cool'], model: 'Pixel 9') {\n    // some block\n}",
                null);
    }

    @Test
    void shouldHaveAnArgumentForEveryFlagOfTheRunner() throws Exception {
        Step device = new WithBenchmarkDeviceStep();
        Set<String> deviceFlags = flags("devices", "acquire");
        assertThat(deviceFlags)
                .hasSizeGreaterThan(20)
                .allSatisfy(flag ->
                        assertThat(ArgumentNames.of(device, flag)).as(flag).isPresent());
        for (StepDescriptor descriptor : steps()) {
            if (Examples.filled(descriptor.clazz) instanceof BenchmarkStep step) {
                List<String> command = step.arguments().toList();
                Set<String> flags = flags(command.stream()
                        .takeWhile(word -> !word.startsWith("--"))
                        .toArray(String[]::new));
                flags.removeAll(deviceFlags);
                flags.removeAll(WITHOUT_EFFECT.getOrDefault(descriptor.getFunctionName(), Set.of()));
                assertThat(flags)
                        .isNotEmpty()
                        .allSatisfy(flag -> assertThat(ArgumentNames.of(step, flag))
                                .as(flag)
                                .isPresent());
                flags.removeAll(Set.of("--runs", "--rerun-budget"));
                assertThat(command.stream().map(word -> word.split("=")[0])).containsAll(flags);
            }
        }
    }

    @Test
    void shouldNameTheArgumentThatTheRunnerRefusesAndWorkAsADeclarativeOption() throws Exception {
        WorkflowJob job = job("declarative");
        WorkflowRun build = build(job, Result.FAILURE, """
                pipeline {
                    agent any
                    stages { stage('Measure') {
                        options { withBenchmarkDevice(%s) }
                        steps {
                            unitRateBenchmark command: 'while :; do echo; sleep 0.01; done', duration: 0.5, warmup: 0
                            systemLoadBenchmark command: 'sleep 9', minIdle: 500
                        }
                    } }
                    post { always { publishBenchmarks() } }
                }
                """.formatted(Jobs.LOCAL));
        assertThat(JenkinsRule.getLog(build))
                .contains("duration=0.5s")
                .containsPattern("systemLoadBenchmark cannot use its arguments: .*minIdle");
        assertThat(summary(build).getWithoutThreshold()).isEqualTo(1);
        assertThat(JenkinsRule.getLog(build(
                        job, Result.FAILURE, "node { withBenchmarkDevice(serial: 'local', waitTimeout: -1) {} }")))
                .containsPattern("withBenchmarkDevice cannot use its arguments: .*waitTimeout");
        jenkins.assertLogContains("needs an agent", build(job, Result.FAILURE, "withBenchmarkDevice {}"));
    }

    @Test
    void shouldCompileTheExamplesOfTheReferenceWithArgumentsThatExist() throws Exception {
        List<String> examples = Examples.blocks("groovy");
        assertThat(examples).hasSizeGreaterThan(3);
        for (String example : examples) {
            if (example.contains("pipeline {")) {
                assertThat(Converter.scriptToPipelineDef(example)).isNotNull();
            } else {
                // Blocks are entered and steps are made, but no device is needed.
                groovy.lang.Binding binding = new groovy.lang.Binding(new HashMap<>(Map.of("descriptors", steps())));
                new GroovyShell(jenkins.jenkins.getPluginManager().uberClassLoader, binding).evaluate("""
                        def methodMissing(String name, arguments) {
                            def step = descriptors.find { it.functionName == name }
                            assert step || name in ['node', 'stage', 'parallel', 'retry', 'echo', 'sh', 'junit', 'properties', 'shareBenchmarkThresholds']
                            Map named = arguments.find { it instanceof Map } ?: [:]
                            if (step) {
                                def model = org.jenkinsci.plugins.structs.describable.DescribableModel.of(step.clazz)
                                assert model.parameters*.name.containsAll(named.keySet())
                                model.instantiate(named)
                            }
                            (arguments.toList() + named.values()).findAll { it instanceof Closure }*.call()
                            new io.jenkins.plugins.devicebenchmark.store.BenchmarkSummary(new io.jenkins.plugins.devicebenchmark.core.model.Assessment([], []))
                        }
                        """ + example);
            }
        }
    }

    private static List<StepDescriptor> steps() {
        return StepDescriptor.all().stream()
                .filter(FormDescriptor.class::isInstance)
                .toList();
    }

    private static Set<String> flags(String... command) throws Exception {
        Path jar = Path.of(RunnerCall.class.getResource("runner.jar").toURI());
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                jar.toString()));
        words.addAll(List.of(command));
        words.add("--help");
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String help = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(help).isZero();
        return Pattern.compile("(?m)^ {2}(?:-\\w,| {3}) (--[a-z-]+)")
                .matcher(help)
                .results()
                .map(flag -> flag.group(1))
                .filter(flag -> !NOT_ARGUMENTS.contains(flag))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
