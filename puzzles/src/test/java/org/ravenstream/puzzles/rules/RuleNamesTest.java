package org.ravenstream.puzzles.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.InvalidInputException;

class RuleNamesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "20, 1 16 | 1,16,20",
                "0-2,38-39,1 | 0,1,2,38,39",
                "Constant | 0,10,20,30",
                "logic-position, 5 | 5,37,38,39",
                "number | 30,31,32,33,34,35,36",
                "NONE | none"
            })
    void rulesAreNamedByIdRangeFamilyOrAttribute(String text, String ids) {
        assertThat(RuleSet.parse(text)).hasToString(ids);
    }

    @ParameterizedTest
    @CsvSource({
        "6-2, is not a list",
        "logic, logic-attribute",
        "38-40, no rule 40",
        "-1, no rule -1",
        "'', is not a list"
    })
    void anythingElseIsRefused(String text, String message) {
        assertThatThrownBy(() -> RuleSet.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
