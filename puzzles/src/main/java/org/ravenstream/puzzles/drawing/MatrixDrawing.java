package org.ravenstream.puzzles.drawing;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;

/**
 * Draws a matrix as SVG. Shapes, sizes and colours are only numbers, so the drawing makes them easy to tell apart, and
 * each object carries its numbers as a title. Lines and text take the colour of the page around them.
 */
public final class MatrixDrawing {
    /** Viridis, whose order survives colour blindness and grey print. */
    private static final List<String> COLOURS = List.of(
            "#440154", "#482878", "#3e4989", "#31688e", "#26828e", "#1f9e89", "#35b779", "#6ece58", "#b5de2b",
            "#fde725");

    /** A circle, triangle, square, diamond, star, cross and wedge, around the origin, that fit a square of side 2. */
    private static final List<String> OUTLINES = List.of(
            "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0Z",
            "M0-1L1 .85H-1Z",
            "M-.85-.85H.85V.85H-.85Z",
            "M0-1L1 0L0 1L-1 0Z",
            "M0-1L.27-.3L1-.27L.43.2L.62.92L0 .5L-.62.92L-.43.2L-1-.27L-.27-.3Z",
            "M-.33-1H.33V-.33H1V.33H.33V1H-.33V.33H-1V-.33H-.33Z",
            "M0 1L1-.85H-1Z");

    private static final int SLOT = 22;
    private static final int PADDING = 2;
    private static final int PANEL = 3 * SLOT + 2 * PADDING;
    private static final int PITCH = PANEL + 6;
    private static final int SIDE = 2 * PITCH + PANEL + 2;
    private static final int LABEL_WIDTH = 160;
    private static final int LINE_HEIGHT = 15;
    private static final String ALERT = "#d55e00";

    private MatrixDrawing() {}

    /**
     * Draws a whole matrix.
     *
     * @param isAnswered whether to frame the last panel, as a model's answer
     */
    public static String of(Matrix matrix, boolean isAnswered) {
        return svg(SIDE, SIDE, panels(matrix, isAnswered));
    }

    public static String ofLastPanel(Matrix matrix) {
        return svg(PANEL + 2, PANEL + 2, panel(matrix, Matrix.LAST_PANEL, 0, 0, false));
    }

    /** Draws a matrix with each row's rules beside it, and below them the true last panel if there is one. */
    public static String labelled(Matrix matrix, List<RuleSet> rows, Optional<Matrix> truth) {
        StringBuilder body = new StringBuilder(panels(matrix, truth.isPresent()));
        for (int row = 0; row < Matrix.ROWS; row++) {
            List<String> lines = rows.get(row).isEmpty()
                    ? List.of("no rule")
                    : rows.get(row).rules().stream().map(Rule::label).toList();
            for (int line = 0; line < lines.size(); line++) {
                body.append(text(
                        SIDE + 8,
                        row * PITCH + PANEL / 2.0 + (line - lines.size() / 2.0 + 0.8) * LINE_HEIGHT,
                        lines.get(line)));
            }
        }
        truth.ifPresent(answer -> body.append(panel(answer, Matrix.LAST_PANEL, 2 * PITCH, 3 * PITCH, false))
                .append(text(SIDE + 8, 3 * PITCH + PANEL / 2.0 + 4, "the true answer")));
        return svg(SIDE + LABEL_WIDTH, truth.isPresent() ? SIDE + PITCH : SIDE, body.toString());
    }

    private static String panels(Matrix matrix, boolean isAnswered) {
        return IntStream.range(0, Matrix.PANELS)
                .mapToObj(panel -> panel(
                        matrix, panel, panel % 3 * PITCH, panel / 3 * PITCH, isAnswered && panel == Matrix.LAST_PANEL))
                .collect(joining());
    }

    private static String panel(Matrix matrix, int panel, int x, int y, boolean framed) {
        return String.format(
                Locale.ROOT,
                "<g transform='translate(%d %d)'><rect width='%d' height='%d' rx='4' fill='#888' fill-opacity='.1' stroke='currentColor' %s/>%s</g>",
                x + 1,
                y + 1,
                PANEL,
                PANEL,
                framed ? "stroke-width='2'" : "stroke-opacity='.2'",
                IntStream.range(0, Matrix.SLOTS)
                        .mapToObj(slot -> object(matrix, panel, slot))
                        .collect(joining()));
    }

    private static String object(Matrix matrix, int panel, int slot) {
        int shape = matrix.value(panel, slot, Channel.SHAPE);
        int size = matrix.value(panel, slot, Channel.SIZE);
        int colour = matrix.value(panel, slot, Channel.COLOUR);
        String place = "translate(" + (PADDING + SLOT / 2 + slot % 3 * SLOT) + " "
                + (PADDING + SLOT / 2 + slot / 3 * SLOT) + ")";
        String numbers = "shape " + shape + ", size " + size + ", colour " + colour;
        if (!matrix.isWellFormed(panel, slot)) {
            return "<text transform='" + place + "' y='5' text-anchor='middle' font-size='14' fill='" + ALERT
                    + "'>?<title>malformed: " + numbers + "</title></text>";
        }
        if (shape == Matrix.EMPTY) {
            return "";
        }
        double radius = 3.5 + 0.72 * size;
        return String.format(
                Locale.ROOT,
                "<path transform='%s scale(%.2f)' d='%s' fill='%s' stroke='currentColor' stroke-width='%.3f'><title>%s</title></path>",
                place,
                radius,
                OUTLINES.get(shape),
                COLOURS.get(colour),
                0.6 / radius,
                numbers);
    }

    /** Only our own words are written, so nothing needs escaping. */
    private static String text(double x, double y, String words) {
        return String.format(
                Locale.ROOT, "<text x='%.0f' y='%.0f' font-size='12' fill='currentColor'>%s</text>", x, y, words);
    }

    private static String svg(int width, int height, String body) {
        return "<svg xmlns='http://www.w3.org/2000/svg' width='" + width + "' height='" + height + "' viewBox='0 0 "
                + width + " " + height + "' font-family='sans-serif'>" + body + "</svg>";
    }
}
