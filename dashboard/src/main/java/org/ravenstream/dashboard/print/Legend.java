package org.ravenstream.dashboard.print;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.ravenstream.dashboard.chart.Sheet;

/** The one legend of a figure. Unless all panels have the same entries, each group follows its panels' letters. */
final class Legend {
    /** In ems: the width of an entry's sample, and the space after a label. */
    private static final double SAMPLE = 2.6;

    private static final double GAP = 0.9;

    /** Something that a chart needs explained. */
    sealed interface Entry {
        String label();

        void drawSample(Graphics2D canvas, Rectangle2D box, double em);
    }

    record Line(String label, Pen pen, boolean isJoined) implements Entry {
        @Override
        public void drawSample(Graphics2D canvas, Rectangle2D box, double em) {
            canvas.setPaint(pen.paint());
            if (isJoined) {
                drawLine(canvas, box, pen, em);
            }
            if (!pen.isFaint()) {
                Shape marker = AffineTransform.getTranslateInstance(box.getCenterX(), box.getCenterY())
                        .createTransformedShape(pen.marker(em));
                canvas.setStroke(Pen.hairline(em));
                canvas.fill(marker);
                canvas.draw(marker);
            }
        }
    }

    /** The dashes that lines of any colour have. */
    record Dashes(String label, int dash) implements Entry {
        @Override
        public void drawSample(Graphics2D canvas, Rectangle2D box, double em) {
            canvas.setPaint(Palette.INK);
            drawLine(canvas, box, new Pen(0, dash, false), em);
        }
    }

    /** The frame of a map's cells. */
    record Frame(String label) implements Entry {
        @Override
        public void drawSample(Graphics2D canvas, Rectangle2D box, double em) {
            outline(
                    canvas,
                    new Rectangle2D.Double(
                            box.getCenterX() - 0.4 * em, box.getCenterY() - 0.4 * em, 0.8 * em, 0.8 * em),
                    em);
        }

        /** Its white rim sets it off, in grey, from a cell of the same lightness. */
        static void outline(Graphics2D canvas, Rectangle2D cell, double em) {
            canvas.setPaint(Color.WHITE);
            canvas.setStroke(Pen.line(0.28 * em, 0));
            canvas.draw(cell);
            canvas.setPaint(Palette.FRAME);
            canvas.setStroke(Pen.line(0.15 * em, 0));
            canvas.draw(cell);
        }
    }

    /** An entry, or without one the letters before a group. */
    private record Item(Optional<Entry> entry, List<Text> lines, double width) {}

    private final List<List<Item>> rows = new ArrayList<>();
    private final Lettering lettering;
    private final double room;

    /** @param panels the entries of each panel */
    Legend(List<List<Entry>> panels, Lettering lettering, double room) {
        this.lettering = lettering;
        this.room = room;
        Multimap<Entry, String> letters = LinkedHashMultimap.create();
        for (int i = 0; i < panels.size(); i++) {
            String letter = Sheet.letter(i);
            panels.get(i).stream()
                    .filter(entry -> !entry.label().isBlank())
                    .forEach(entry -> letters.put(entry, letter));
        }
        Multimap<String, Entry> groups = LinkedHashMultimap.create();
        letters.asMap().forEach((entry, own) -> groups.put(own.stream().collect(joining(", ", "(", ")")), entry));
        groups.asMap().forEach((heading, entries) -> add(groups.keySet().size() > 1 ? heading : "", entries));
    }

    double height() {
        return rows.stream().mapToDouble(this::heightOf).sum();
    }

    void draw(Graphics2D canvas, double left, double top) {
        double em = lettering.em();
        double start =
                left + (room - rows.stream().mapToDouble(Legend::widthOf).max().orElse(0) + GAP * em) / 2;
        double y = top;
        for (List<Item> row : rows) {
            double x = start;
            for (Item item : row) {
                Rectangle2D sample = new Rectangle2D.Double(x, y, (SAMPLE - 0.4) * em, 1.2 * em);
                item.entry().ifPresent(entry -> entry.drawSample(canvas, sample, em));
                Text.draw(canvas, item.lines(), x + (item.entry().isPresent() ? SAMPLE * em : 0), 0, y);
                if (item.entry().isEmpty() && item.lines().size() == 1) {
                    item.lines().get(0).embolden(canvas, x, y);
                }
                x += item.width();
            }
            y += heightOf(row);
        }
    }

    private static void drawLine(Graphics2D canvas, Rectangle2D box, Pen pen, double em) {
        canvas.setStroke(pen.stroke(em));
        canvas.draw(new Line2D.Double(box.getMinX(), box.getCenterY(), box.getMaxX(), box.getCenterY()));
    }

    /** A group stays on one row if it can. */
    private void add(String heading, Collection<Entry> entries) {
        double em = lettering.em();
        List<Item> items = new ArrayList<>();
        if (!heading.isEmpty()) {
            List<Text> lines = lettering.small(heading).wrapped(room - GAP * em);
            items.add(new Item(Optional.empty(), lines, Text.widthOf(lines) + 0.5 * em));
        }
        for (Entry entry : entries) {
            List<Text> lines = lettering.small(entry.label()).wrapped(room - SAMPLE * em);
            items.add(new Item(Optional.of(entry), lines, Text.widthOf(lines) + (SAMPLE + GAP) * em));
        }
        Item space = new Item(Optional.empty(), List.of(), em);
        if (rows.isEmpty() || !fits(space.width() + widthOf(items))) {
            rows.add(new ArrayList<>());
        } else {
            lastRow().add(space);
        }
        for (Item item : items) {
            if (!fits(item.width()) && !lastRow().isEmpty()) {
                rows.add(new ArrayList<>());
            }
            lastRow().add(item);
        }
    }

    private List<Item> lastRow() {
        return rows.get(rows.size() - 1);
    }

    private boolean fits(double width) {
        return widthOf(lastRow()) + width - GAP * lettering.em() <= room;
    }

    private static double widthOf(List<Item> row) {
        return row.stream().mapToDouble(Item::width).sum();
    }

    private double heightOf(List<Item> row) {
        return 0.15 * lettering.em()
                + row.stream()
                        .mapToDouble(item -> Text.heightOf(item.lines()))
                        .max()
                        .orElse(0);
    }
}
