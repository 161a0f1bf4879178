package org.ravenstream.models.masked;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.models.masked.Question.Option;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;

/** Each of the 243 cells is a token: a value, or empty. Nothing makes a slot's three cells agree on being empty. */
final class CellTokeniser implements Tokeniser {
    private static final int CHANNELS = Channel.ALL.size();

    /** A slot is filled, empty or unknown. */
    private static final int STATES = 3;

    // A channel's terms for one panel.
    private static final int PATTERN_TERMS = Attributes.MEMBERS;
    private static final int REPEAT_TERMS = PATTERN_TERMS + Overlap.PATTERNS;
    private static final int STATE_TERMS = REPEAT_TERMS + Matrix.SLOTS;
    private static final int TERMS = STATE_TERMS + STATES;

    @Override
    public int tokensPerRow() {
        return Row.PANELS * Matrix.PANEL_CELLS;
    }

    /** A value that is out of range stays hidden. */
    @Override
    public List<Row> rows(Matrix matrix) {
        int[] tokens = new int[Matrix.CELLS];
        for (int cell = 0; cell < tokens.length; cell++) {
            int value = matrix.cell(cell);
            boolean usable =
                    value == Matrix.EMPTY || Channel.ALL.get(cell % CHANNELS).allows(value);
            tokens[cell] = usable ? value : Row.HIDDEN;
        }
        return Row.split(tokens);
    }

    @Override
    public Matrix matrix(List<Row> rows, RandomGenerator random) {
        return Matrix.rounding(cell -> rows.get(cell / tokensPerRow()).get(cell % tokensPerRow()));
    }

    @Override
    public List<Facts> describe(Row row) {
        List<ShownCells> panels = ShownCells.ofPanels(row);
        return IntStream.range(0, STRANDS)
                .mapToObj(strand -> describe(panels, strand))
                .toList();
    }

    /** A strand's sets are not known until their last cell is, so it is told the least and the most that they can be. */
    private static Facts describe(List<ShownCells> panels, int strand) {
        int[] least = new int[Row.PANELS];
        int[] most = new int[Row.PANELS];
        int[] largest = new int[Row.PANELS];
        for (int panel = 0; panel < Row.PANELS; panel++) {
            ShownCells cells = panels.get(panel);
            least[panel] = cells.members(strand);
            most[panel] = cells.possibleMembers(strand);
            largest[panel] = Math.min(Matrix.SLOTS, Integer.bitCount(least[panel]) + cells.open(strand));
        }
        Facts facts = Strands.describe(strand, least);
        Strands.describeSizes(strand, largest, facts);
        Overlap.describe(strand, most, facts);
        for (ShownCells panel : panels) {
            facts.narrow().add(panel.open(strand), Attributes.SIZES);
            facts.narrow().add(panel.shown(strand), Attributes.SIZES);
        }
        return facts;
    }

    @Override
    public int termsPerStrand() {
        return Row.PANELS * TERMS;
    }

    /**
     * A value's logit has a term for itself, for the panels that show it, and for how often its own panel does. That of
     * emptiness depends on whether the slot is filled, empty or unknown in each panel.
     */
    @Override
    public Questioner questioner(Row seen) {
        List<ShownCells> panels = ShownCells.ofPanels(seen);
        return (now, place) -> {
            int panel = place / Matrix.PANEL_CELLS;
            int slot = place % Matrix.PANEL_CELLS / CHANNELS;
            int strand = 1 + place % CHANNELS;
            int ofSlots = panel * TERMS;
            int own = strand * termsPerStrand() + ofSlots;
            int state = STATE_TERMS + panels.get(panel).state(slot);
            int states = 0;
            for (ShownCells each : panels) {
                states = states * STATES + each.state(slot);
            }
            List<Option> options = new ArrayList<>();
            options.add(new Option(Matrix.EMPTY, 1, ofSlots + states, ofSlots + state, own + state));
            for (int value = 0; value < Channel.ALL.get(strand - 1).valueCount(); value++) {
                int pattern = 0;
                for (ShownCells each : panels) {
                    pattern = pattern * 2 + (each.members(strand) >> value & 1);
                }
                int repeats = panels.get(panel).occurrences(strand, value);
                options.add(
                        new Option(value, 1, own + value, own + PATTERN_TERMS + pattern, own + REPEAT_TERMS + repeats));
            }
            return new CellQuestion(options);
        };
    }

    private record CellQuestion(List<Option> options) implements Question {
        @Override
        public int codeOf(int token) {
            return token;
        }

        @Override
        public int draw(Option option, RandomGenerator random) {
            return option.code();
        }
    }
}
