package org.ravenstream.dashboard.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;
import org.ravenstream.puzzles.rules.Rule;

class MistakeTest {
    @Test
    void aValueIsNamedByItsNumberAndSeveralAsASet() {
        assertThat(explain(13, sizes(1 << 2), sizes(1 << 3), sizes(1 << 4), sizes(1 << 4 | 1 << 7)))
                .isEqualTo("The rule is size progression+1. In the last row, the sizes are 2 and then 3, so 4 was due."
                        + " The answer has {4, 7}.");
    }

    @Test
    void aRuleOfNumberCountsObjectsAndOneOfPositionListsTheirSlots() {
        assertThat(explain(35, slots(0b11), slots(0b111), slots(0b11111), slots(0b1)))
                .endsWith("the numbers of objects are 2 and then 3, so 5 was due. The answer has 1.");
        assertThat(explain(37, slots(0b011), slots(0b110), slots(0b101), slots(0b111)))
                .endsWith("slots are {0, 1} and then {1, 2}, so {0, 2} was due. The answer has {0, 1, 2}.");
    }

    private static PanelSets sizes(int set) {
        return new PanelSets(0b111, 1, set, 1);
    }

    private static PanelSets slots(int set) {
        return new PanelSets(set, 1, 1, 1);
    }

    private static String explain(int rule, PanelSets first, PanelSets second, PanelSets due, PanelSets given) {
        return Mistake.explain(
                ending(first, second, given), new Sample.Puzzle(ending(first, second, due), new Rule(rule), false));
    }

    private static Matrix ending(PanelSets... lastRow) {
        List<PanelSets> panels = new ArrayList<>(Collections.nCopies(6, slots(1)));
        Collections.addAll(panels, lastRow);
        return PanelSets.arrange(panels, Seeds.random(0));
    }
}
