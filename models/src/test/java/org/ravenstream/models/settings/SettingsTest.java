package org.ravenstream.models.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.Presets;
import org.ravenstream.puzzles.InvalidInputException;

class SettingsTest {
    @Test
    void everySpellingOfAValueIsRecordedAlike() {
        assertThat(Presets.of("dit-tiny", "Steps=40_000", "rate= 1e-4", "sample.fresh_noise=TRUE")
                        .settings())
                .isEqualTo(Presets.of("dit-tiny", "steps=4e4", "rate=0.00010", "sample.fresh-noise=true")
                        .settings());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "steps=0 | 0 is out of range; give a whole number from 1 to 100000000",
                "steps=1e999999999 | out of range",
                "steps=2.5 | has a fraction",
                "rate=NaN | is not a number",
                "stpes=3 | did you mean steps?",
                "patch=2 | give 1 or 3",
                "heads=5 | a width of 32 does not divide"
            })
    void aBadSettingIsRefusedWithItsCure(String assignment, String message) {
        assertThatThrownBy(() -> Presets.of("dit-tiny", assignment))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void allProblemsAreReportedTogether() {
        assertThatThrownBy(() -> Presets.of("set-model", "batch=0", "widht=3"))
                .hasMessageContainingAll("0 is out of range", "did you mean width?");
    }
}
