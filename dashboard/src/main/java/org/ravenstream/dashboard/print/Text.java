package org.ravenstream.dashboard.print;

import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.text.AttributedString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A line of type. It is measured without a canvas, so that a layout can decide how large the canvas is. */
record Text(String string, Font font) {
    private static final FontRenderContext UNHINTED = new FontRenderContext(null, true, true);
    private static final int MAX_LINES = 3;
    private static final double LEADING = 1.2;
    private static final double ASCENT = 0.92;

    double width() {
        // An SVG's reader may have the characters that we lack, which are mostly wider than our box for them.
        long lacking = string.codePoints().filter(one -> !font.canDisplay(one)).count();
        return font.getStringBounds(string, UNHINTED).getWidth() + 0.5 * lacking * font.getSize2D();
    }

    double height() {
        return LEADING * font.getSize2D();
    }

    static double heightOf(List<Text> lines) {
        return lines.stream().mapToDouble(Text::height).sum();
    }

    static double widthOf(List<Text> lines) {
        return lines.stream().mapToDouble(Text::width).max().orElse(0);
    }

    /** Up to three lines, of which the last ends in an ellipsis if there is more. An empty text has none. */
    List<Text> wrapped(double room) {
        if (string.isEmpty() || width() <= room) {
            return string.isEmpty() ? List.of() : List.of(this);
        }
        double share = font.getStringBounds(string, UNHINTED).getWidth() / width();
        LineBreakMeasurer breaks = new LineBreakMeasurer(
                new AttributedString(string, Map.of(TextAttribute.FONT, font)).getIterator(), UNHINTED);
        List<Text> lines = new ArrayList<>();
        while (breaks.getPosition() < string.length() && lines.size() < MAX_LINES) {
            boolean isLast = lines.size() == MAX_LINES - 1;
            int start = breaks.getPosition();
            int end = breaks.nextOffset((float) (share * room) - (isLast ? font.getSize2D() : 0));
            breaks.setPosition(end);
            lines.add(new Text(
                    string.substring(start, end).strip() + (isLast && end < string.length() ? "…" : ""), font));
        }
        return lines;
    }

    private double baselineUnder(double top) {
        return top + ASCENT * font.getSize2D();
    }

    void draw(Graphics2D canvas, double left, double top) {
        if (!string.isEmpty()) {
            canvas.setFont(font);
            canvas.drawString(string, (float) left, (float) baselineUnder(top));
        }
    }

    /** The font has no bold, so this draws the outline of a text that is there already. */
    void embolden(Graphics2D canvas, double left, double top) {
        canvas.setStroke(Pen.line(0.035 * font.getSize2D(), 0));
        canvas.draw(font.createGlyphVector(UNHINTED, string).getOutline((float) left, (float) baselineUnder(top)));
    }

    /** @param anchor the share of each line that lies left of x */
    static void draw(Graphics2D canvas, List<Text> lines, double x, double anchor, double top) {
        canvas.setPaint(Palette.INK);
        for (int i = 0; i < lines.size(); i++) {
            Text line = lines.get(i);
            line.draw(canvas, x - anchor * line.width(), top + i * line.height());
        }
    }
}
