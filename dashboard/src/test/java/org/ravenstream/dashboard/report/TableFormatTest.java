package org.ravenstream.dashboard.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TableFormatTest {
    private static final Table TABLE = new Table(
            "t",
            "T",
            List.of("run"),
            List.of("C3"),
            List.of(new Table.Row(
                    List.of("=a_b 5% <i>|\\x"), List.of(new Table.Cell(List.of(0.5, 0.7), Optional.of(0.709))))));

    @Test
    void aNameStaysTextInEveryFormatBesideItsMeanSpreadAndThePapersFigure() throws IOException {
        assertThat(TableFormat.csv(TABLE)).contains("'=a_b 5% <i>|\\x,0.6,0.1414", ",0.709");
        assertThat(TableFormat.latex(TABLE))
                .contains(
                        "=a\\_b 5\\% \\textless{}i\\textgreater{}\\textbar{}\\textbackslash{}x & 0.600 $\\pm$ 0.141 (0.709) \\\\");
        assertThat(TableFormat.html(TABLE)).contains("<td>=a_b 5% &lt;i&gt;|\\x</td>");
        assertThat(TableFormat.markdown(TABLE)).contains("| =a\\_b 5% \\<i\\>\\|\\\\x | 0.600 ± 0.141 (0.709) |");
    }

    @Test
    void aMeanOverSeedsHasStudentsInterval() {
        Table.Cell cell = new Table.Cell(List.of(0.4, 0.5, 0.6), Optional.empty());

        assertThat(cell.bound(-1).orElseThrow()).isCloseTo(0.5 - 2.92 * 0.1 / Math.sqrt(3), within(1e-4));
        assertThat(cell.bound(1).orElseThrow()).isCloseTo(0.5 + 2.92 * 0.1 / Math.sqrt(3), within(1e-4));
        assertThat(new Table.Cell(List.of(0.4), Optional.empty()).bound(1)).isEmpty();
    }
}
