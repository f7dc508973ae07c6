package io.jenkins.plugins.devicebenchmark.core.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignTestTest {
    /** The expected values are sums of binomial coefficients, worked out in exact fractions. */
    @ParameterizedTest
    @CsvSource({
        "29, 45, 0.03622713008127221",
        "28, 45, 0.0675782254228352",
        "45, 45, 2.842170943040401e-14",
        "5, 5, 0.03125",
        "9, 10, 0.0107421875",
        "250, 450, 0.010395900123803845",
        "1, 4, 0.9375",
        "0, 7, 1"
    })
    void shouldGiveTheExactBinomialTail(int worse, int pairs, double expected) {
        SignTest test = SignTest.paired(values(worse, pairs), new double[pairs]);

        assertThat(test.worse()).isEqualTo(worse);
        assertThat(test.pValue()).isCloseTo(expected, withinPercentage(1e-8));
    }

    /** The expected values are tails of SciPy's beta-binomial distribution. */
    @ParameterizedTest
    @CsvSource({"5, 5, 25, 0.04342273307790445", "9, 10, 11, 0.042569659442724506", "30, 45, 225, 0.027455882653463992"
    })
    void shouldAllowForTheUncertaintyOfTheReferenceMedian(int worse, int count, int references, double expected) {
        double[] reference =
                IntStream.range(0, references).mapToDouble(i -> i * 1e-3).toArray();

        assertThat(SignTest.unpaired(values(worse, count), reference, 0.05).pValue())
                .isCloseTo(expected, withinPercentage(1e-8));
    }

    @Test
    void shouldCompareWithAWorseValueWhenTheMedianCouldNeverDecide() {
        double[] reference = {1, 2, 3, 4, 5};

        assertThat(SignTest.unpaired(new double[] {1.9, 1.8, 1.7, 1.6, 1.5}, reference, 0.05)
                        .pValue())
                .isCloseTo(1.0 / 42, within(1e-12));
        assertThat(SignTest.unpaired(new double[] {2.5, 1.8, 1.7, 1.6, 1.5}, reference, 0.05)
                        .significantAt(0.05))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"5, 5", "12, 7", "45, 5", "20, 100"})
    void shouldKeepItsErrorRateOnUnpairedSamplesOfOneDistribution(int count, int references) {
        Random random = new Random(1);
        long rejected = IntStream.range(0, 4000)
                .filter(trial -> SignTest.unpaired(
                                random.doubles(count).toArray(),
                                random.doubles(references).toArray(),
                                0.05)
                        .significantAt(0.05))
                .count();

        assertThat(rejected / 4000.0).isBetween(0.01, 0.058);
    }

    @Test
    void shouldDropTiesEvenWhenRoundingHidesThem() {
        SignTest test = SignTest.paired(new double[] {0.3, 6, 5, 5}, new double[] {0.1 * 3, 6, 6, 6});

        assertThat(test.ties()).isEqualTo(2);
        assertThat(test.pValue()).isCloseTo(0.25, within(1e-12));
    }

    private static double[] values(int worse, int count) {
        return IntStream.range(0, count).mapToDouble(i -> i < worse ? -1 : 1).toArray();
    }
}
