package org.ravenstream.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LivePanelTest {
    @Test
    void aSparklineSpansItsValuesAndPassesOverNans() {
        assertThat(Glyphs.UNICODE.sparkline(List.of(0.0, 0.0, Double.NaN, Double.NaN, 7.0, Double.NaN, 3.0, 4.0), 4))
                .isEqualTo("▁ █▅");
        assertThat(Glyphs.ASCII.sparkline(List.of(2.0, 2.0), 10)).isEqualTo("__");
    }

    @Test
    void aRunsTextCannotSteerTheTerminal() {
        assertThat(new LivePanel(Glyphs.ASCII, 80).progress("a\033[2Jb", 1, 4, "x\ny"))
                .hasToString("a [2Jb ####............ 1/4 x y");
    }
}
