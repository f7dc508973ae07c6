package io.jenkins.plugins.devicebenchmark.steps;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Result;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.agent.OpenLeases;
import io.jenkins.plugins.devicebenchmark.config.Fields;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.util.NameValuePair;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.cps.CpsScript;
import org.jenkinsci.plugins.workflow.cps.GlobalVariable;
import org.jenkinsci.plugins.workflow.cps.Snippetizer;
import org.jenkinsci.plugins.workflow.cps.SnippetizerTester;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepConfigTester;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

/** Every argument of every step, found by reflection so that a new one cannot be forgotten. */
class StepArgumentsTest extends OneJenkins {
    @Test
    void shouldHaveHelp() throws Exception {
        assertThat(steps()).hasSizeGreaterThanOrEqualTo(6);
        for (StepDescriptor step : steps()) {
            assertThat(DescribableModel.of(step.clazz).getHelp())
                    .as(step.getFunctionName())
                    .isNotBlank();
            for (DescribableParameter argument : DescribableModel.of(step.clazz).getParameters()) {
                assertThat(jenkins.executeOnServer(() -> step.getHelpFile(argument.getName())))
                        .as(step.getFunctionName() + " " + argument.getName())
                        .isNotNull();
            }
        }
    }

    @Test
    void shouldSurviveTheFormAndTheSnippetGenerator() throws Exception {
        SnippetizerTester snippets = new SnippetizerTester(jenkins);
        for (StepDescriptor descriptor : steps()) {
            Step empty = descriptor.clazz.getConstructor().newInstance();
            Step full = Examples.filled(descriptor.clazz.asSubclass(OptionStep.class));
            for (Step step : List.of(empty, full)) {
                snippets.assertParseStep(step, Snippetizer.object2Groovy(step));
            }
            assertThat(Snippetizer.object2Groovy(empty)).doesNotContain(":");
        }
        // A form takes five seconds, and all are drawn by one tag. FreestyleTest has those of the other steps.
        for (Step step : List.of(new WithBenchmarkDeviceStep(), Examples.filled(RunGlConformanceStep.class))) {
            assertThat(new StepConfigTester(jenkins).configRoundTrip(step))
                    .usingRecursiveComparison()
                    .isEqualTo(step);
        }
        snippets.assertGenerateSnippet(
                """
                {"stapler-class": "%s", "model": "Pixel 9", "labels": "fast\\n cool", "install": "", "minBattery": "", "noGl": false}
                """.formatted(WithBenchmarkDeviceStep.class.getName()),
                "withBenchmarkDevice(labels: ['fast', 'cool'], model: 'Pixel 9') {\n    // some block\n}",
                null);
    }

    @Test
    void shouldHaveAFieldForEveryOptionAndNoOther() {
        for (FormDescriptor step : steps()) {
            List<String> names =
                    step.options().options().stream().map(Option::name).toList();
            assertThat(DescribableModel.of(step.clazz).getParameters())
                    .extracting(DescribableParameter::getName)
                    .containsExactlyInAnyOrderElementsOf(names);
            assertThat(Fields.of(Examples.filled(step.clazz.asSubclass(OptionStep.class)))
                            .values(step.options()))
                    .containsOnlyKeys(names);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            publishBenchmarks onRegression: 'FAILED'      | publishBenchmarks cannot use its arguments: onRegression must be one of
            compilerBenchmark runs: 2.5                   | compilerBenchmark cannot use its arguments: runs must be a whole number
            latencyBenchmark controlEnv: [env.A, 'B']     | controlEnv must be KEY=VALUE
            withBenchmarkDevice(waitTimeout: -1) {}       | waitTimeout must be a whole number, at least 0
            """)
    void shouldRefuseAWrongLiteralBeforeThePipelineStarts(String call, String message) throws Exception {
        String scripted = "node { withBenchmarkDevice(%s) { %s } }";
        String declarative =
                "pipeline { agent any; options { withBenchmarkDevice(%s) }; stages { stage('a') { steps { %s } } } }";
        WorkflowJob job = job("literal " + message.hashCode());
        for (String script : List.of(scripted, declarative)) {
            assertThat(JenkinsRule.getLog(build(job, Result.FAILURE, script.formatted(Jobs.LOCAL, call))))
                    .contains(message, "@ line 1")
                    .doesNotContain("[Pipeline] withBenchmarkDevice");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            publishBenchmarks onRegression: 'FAIL' + 'ED'               | onRegression must be one of
            publishBenchmarks onRegresion: 'UNSTABLE'                   | There is no argument 'onRegresion'. The arguments are results
            withBenchmarkDevice(count: 5 / 2) {}                        | count must be a whole number
            withBenchmarkDevice(noGl: true, glLibrary: 'libEGL.so') {}  | glLibrary contradicts noGl
            withBenchmarkDevice(serial: 'local', install: '--wait') {}  | cannot use its arguments: install: /
            """)
    void shouldRefuseAnyOtherWrongArgumentWithAMessageAlone(String call, String message) throws Exception {
        assertThat(JenkinsRule.getLog(
                        build(job("refused " + message.hashCode()), Result.FAILURE, "node { " + call + " }")))
                .contains(message)
                .doesNotContain("\tat ", "Exception");
        assertThat(OpenLeases.get().all()).isEmpty();
    }

    @Test
    void shouldLeaveAClosureOrAGlobalVariableOfTheSameNameAlone() throws Exception {
        jenkins.assertLogContains(
                "own many",
                build(
                        job("closure"),
                        Result.SUCCESS,
                        "compilerBenchmark = { echo 'own ' + it.runs }; compilerBenchmark runs: 'many'"));

        GlobalVariable wrapper = new GlobalVariable() {
            @Override
            public String getName() {
                return "compilerBenchmark";
            }

            @Override
            public Object getValue(CpsScript script) {
                return "A library's wrapper";
            }
        };
        ExtensionList<GlobalVariable> variables = ExtensionList.lookup(GlobalVariable.class);
        variables.add(0, wrapper);
        try {
            build(job("library"), Result.SUCCESS, "if (false) { compilerBenchmark runs: 'many' }");
        } finally {
            variables.remove(wrapper);
        }
    }

    @Test
    void shouldLeaveAMethodOfTheSameNameAlone() throws Exception {
        jenkins.assertLogContains(
                "own many",
                build(
                        job("shadowed"),
                        Result.SUCCESS,
                        "def compilerBenchmark(given) { echo 'own ' + given.runs }; compilerBenchmark runs: 'many'"));
    }

    @Test
    void shouldKeepWhatWasMeasuredBeforeARefusalAndWorkAsADeclarativeOption() throws Exception {
        WorkflowJob job = job("declarative");
        WorkflowRun build = build(job, Result.FAILURE, """
                pipeline {
                  agent any
                  stages { stage('Measure') {
                    options { withBenchmarkDevice(%s) }
                    steps {
                      unitRateBenchmark command: 'while :; do echo; sleep 0.01; done', duration: 0.5, warmup: 0
                      systemLoadBenchmark command: 'sleep 9', share: 50
                    }
                  } }
                  post { always { publishBenchmarks() } }
                }
                """.formatted(Jobs.LOCAL));

        assertThat(JenkinsRule.getLog(build))
                .contains(
                        "duration=0.5s",
                        "systemLoadBenchmark cannot use its arguments: share applies only to workload");
        assertThat(summary(build).getWithoutThreshold()).isEqualTo(1);
        jenkins.assertLogContains("needs an agent", build(job, Result.FAILURE, "withBenchmarkDevice {}"));
    }

    @Test
    void shouldCheckEveryFieldOfEveryFormThatHasALimit() throws Exception {
        for (FormDescriptor step : steps()) {
            for (Option<?> option : step.options().options()) {
                if (option.value().shape() == Value.Shape.NUMBER
                        || !option.value().choices().isEmpty()) {
                    assertThat(check(step, option.name(), "value", "<b>"))
                            .contains("error", option.title() + "&#039; must be", "&lt;b&gt;");
                }
            }
        }
        FormDescriptor rate = FormDescriptor.of(UnitRateBenchmarkStep.class);
        assertThat(check(rate, "warmup", "value", "9", "duration", "5")).contains("leaves nothing to measure");
        assertThat(check(rate, "warmup", "value", "9", "duration", "x")).doesNotContain("error");
        assertThat(check(rate, "scene", "value", "", "command", "", "app", "${APP}"))
                .doesNotContain("error");
        new SnippetizerTester(jenkins)
                .assertGenerateSnippet(
                        "{\"stapler-class\": \"%s\", \"runs\": \"2.5\"}"
                                .formatted(CompilerBenchmarkStep.class.getName()),
                        "Time the shader compiler: 'Runs' must be a whole number from 1 to 100, not '2.5'.",
                        null);
    }

    private static List<FormDescriptor> steps() {
        return ExtensionList.lookup(FormDescriptor.class);
    }

    private static String check(FormDescriptor step, String field, String... parameters) throws Exception {
        try (JenkinsRule.WebClient client = jenkins.createWebClient()) {
            WebRequest request = new WebRequest(
                    client.createCrumbedUrl(step.getDescriptorUrl() + "/check/" + field), HttpMethod.POST);
            request.setRequestParameters(IntStream.range(0, parameters.length / 2)
                    .mapToObj(at -> new NameValuePair(parameters[2 * at], parameters[2 * at + 1]))
                    .toList());
            return client.loadWebResponse(request).getContentAsString();
        }
    }
}
