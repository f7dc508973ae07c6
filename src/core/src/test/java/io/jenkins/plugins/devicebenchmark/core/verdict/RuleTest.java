package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTest {
    @Test
    void shouldListEveryOptionAndReadItBack() {
        Rule rule = Rule.of(Map.of("rule", "Classic", "alpha", " 1e-2 ", "reruns", "2"));

        assertThat(rule.options())
                .containsEntry("alpha", "0.01")
                .containsEntry("rule", "classic")
                .containsEntry("baseMargin", "1.5");
        assertThat(Rule.of(rule.options())).isEqualTo(rule).isNotEqualTo(Rule.DEFAULT);
        assertThat(rule.requiredReruns(1000)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "aplha, 0.1, The options are rule",
        "alpha, 5, to 0.5",
        "alpha, NaN, must be a number",
        "stallShare, 3, has been removed",
        "rule, strict, calibrated or classic",
        "reruns, -1, from 0 to 100",
        "reruns, 99999999999, from 0 to 100"
    })
    void shouldSayWhatIsRight(String key, String value, String message) {
        assertThatThrownBy(() -> Rule.of(Map.of(key, value)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void shouldOpenStoredOptionsThatHaveBeenRemoved() {
        Map<String, String> archived = Map.of("stallShare", "7", "baseMargin", "3");

        assertThat(Rule.stored(archived)).isEqualTo(Rule.of(Map.of("baseMargin", "3")));
        assertThat(Rule.removedAmong(archived)).containsExactly("stallShare");
        assertThatThrownBy(() -> Rule.stored(Map.of("aplha", "0.1"))).hasMessageContaining("no rule option");
    }
}
