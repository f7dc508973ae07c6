package io.jenkins.plugins.devicebenchmark.core.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    private static final Map<String, OptionSet> SETS = Map.of(
            "lab",
            LabOptions.ALL,
            "compiler",
            CompilerOptions.ALL,
            "rate",
            UnitRateOptions.ALL,
            "load",
            SystemLoadOptions.ALL,
            "latency",
            LatencyOptions.ALL,
            "conformance",
            ConformanceOptions.ALL,
            "rule",
            VerdictOptions.OF_STEP,
            "publish",
            PublishOptions.ALL);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lab         | minBattery:150                         | minBattery must be a whole number from 0 to 100, not '150'
            lab         | minBattery:2.5                         | minBattery must be a whole number
            lab         | waitTimeout:1e999999999                | waitTimeout must be a whole number
            lab         | maxTemperature:NaN                     | between 0 and 150
            lab         | noGl:yes                               | noGl must be one of true, false
            lab         | env:DEVBENCH_PROCESS=1                 | env must be KEY=VALUE
            lab         | push:a=                                | push must be LOCAL=REMOTE
            lab         | model:a model:b                        | model takes one value
            lab         | maxTemperature:40 ignoreThermal:true   | maxTemperature contradicts ignoreThermal
            lab         | count:2 serial:a,a                     | count asks for more devices than serial names
            compiler    | caseTimeout:0.01                       | caseTimeout must be from 0.1
            compiler    | pairBudget:60                          | pairBudget applies only with a control
            compiler    | control:approved controlEnv:A=1        | control and controlEnv each name a control
            compiler    | runs:101                               | runs must be a whole number from 1 to 100
            rate        | duration:1                             | exactly one of scene, command and app
            rate        | scene:geometry warmup:60               | warmup leaves nothing to measure of duration
            load        | command:x work:120                     | work applies only to what is built in
            latency     | runner:a arguments:k=1 arguments:k=2   | arguments sets a key twice
            latency     | install:a.apk pause:1                  | pause does not apply to tests of your own
            conformance | binary:glcts                           | caseList is required
            conformance | flags:--deqp-case=a                    | would choose the cases, which differ from launch to launch. Use caseList
            rule        | options:alfa=1                         | There is no rule option 'alfa'
            rule        | options:minSamples=3                   | has been removed
            publish     | onRegression:FAILED                    | onRegression must be one of SUCCESS, UNSTABLE, FAILURE
            publish     | junitFile:a/../../b.xml                | junitFile must be a relative path
            publish     | markdownFile:C:/b.md                   | markdownFile must be a relative path
            publish     | results:/etc/*.json                    | results: '/etc/*.json' must be patterns
            """)
    void shouldRefuseInTheWordsOfAStep(String set, String arguments, String message) {
        assertThatThrownBy(() -> Spelling.ARGUMENTS.during(() -> check(SETS.get(set), arguments)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void shouldGiveValuesAsPeopleWriteThemAndDefaultsForTheRest() {
        Options lab = check(LabOptions.ALL, "minBattery:30.0 noGl:false glLibrary:a.so push:M=1/a=b env:A=1 env:A=x=y");

        assertThat(lab.get(LabOptions.MIN_BATTERY)).isEqualTo(30);
        assertThat(lab.seconds(LabOptions.COOL_DOWN)).hasMinutes(10);
        assertThat(lab.has(LabOptions.NO_GL)).isFalse();
        assertThat(lab.map(LabOptions.PUSH)).isEqualTo(Map.of("M=1/a", "b"));
        assertThat(lab.map(LabOptions.ENV)).isEqualTo(Map.of("A", "x=y"));
        assertThat(check(PublishOptions.ALL, "onLabFault:failure").get(PolicyOptions.on(Concern.LAB_FAULT)))
                .isEqualTo("FAILURE");
    }

    @Test
    void shouldSpellAnOptionAsItsReaderKnowsItAlsoInAnotherThread() {
        assertThat(LabOptions.SERIAL.givenAs("local")).isEqualTo("--device local");
        assertThat(Spelling.TITLES.during(LabOptions.MIN_BATTERY::toString)).isEqualTo("'Least battery, in percent'");
        assertThat(Spelling.ARGUMENTS.during(() -> CompletableFuture.supplyAsync(
                                () -> LabOptions.SERIAL.givenAs("local"), work -> new Thread(work).start())
                        .join()))
                .isEqualTo("serial: 'local'");
        assertThat(LabOptions.MIN_FREE_MB).hasToString("--min-free-mb");
    }

    @Test
    void shouldShowEveryConstraintBesideAFieldThatKnowsWhatItReads() {
        assertThat(UnitRateOptions.ALL.around(UnitRateOptions.WARMUP).options())
                .containsExactly(UnitRateOptions.WARMUP, UnitRateOptions.DURATION);
        assertThat(UnitRateOptions.ALL.around(UnitRateOptions.DURATION).constraints())
                .isEmpty();
        assertThat(SETS.values())
                .allSatisfy(set ->
                        assertThat(set.options()).extracting(Option::name).doesNotHaveDuplicates());
    }

    private static Options check(OptionSet set, String arguments) {
        return set.check(option -> Stream.of(arguments.split(" "))
                .filter(argument -> argument.startsWith(option.name() + ":"))
                .map(argument -> argument.substring(option.name().length() + 1))
                .toList());
    }
}
