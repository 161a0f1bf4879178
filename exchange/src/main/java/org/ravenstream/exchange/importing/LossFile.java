package org.ravenstream.exchange.importing;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.io.CharStreams;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ravenstream.puzzles.InvalidInputException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A loss curve in a CSV or JSON file, as a logger, pandas or a spreadsheet writes it.
 *
 * @param where for some columns, the values that a line must have
 */
public record LossFile(Path path, Optional<String> stepColumn, Optional<String> lossColumn, Map<String, String> where) {
    static final int MAX_POINTS = 1_000_000;

    private static final int MAX_BYTES = 64 << 20;
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,]\\d{3})+");

    /** Some loggers stamp lines in milliseconds. As seconds, this would be after the year 5000. */
    private static final double LEAST_MILLISECONDS = 1e11;

    /** A loss, and the time at which it was logged; NaN if the file does not say. */
    public record Point(long step, double loss, double seconds) {}

    /** The curve, and in words what was taken and what was left out. */
    public record Content(List<Point> points, List<String> notes) {}

    /**
     * The points, by step. Where the steps go back, as in a resumed run, the later lines stand.
     *
     * @param isGrowing whether a last line without its end may be half-written
     */
    public Content read(boolean isGrowing) throws IOException {
        String text = text();
        // A JSON document is written at once, and need not end its line.
        boolean mayBeCut = isGrowing && !text.stripTrailing().matches("(?s).*[}\\]]");
        LogTable table = LogTable.of(
                path,
                mayBeCut ? text.substring(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1) : text,
                names -> !LossColumns.steps(names, this).isEmpty());
        LossColumns columns = LossColumns.of(table, this);
        List<String> notes = new ArrayList<>();
        notes.add("took steps from the column " + table.names().get(columns.step()) + ", and losses from "
                + table.names().get(columns.loss()));
        notes.addAll(table.notes());
        List<LogTable.Line> lines =
                new LossLines(this, table.names(), columns).pick(withLosses(table, columns, notes), notes);
        if (lines.size() > MAX_POINTS) {
            throw new InvalidInputException(path + " has over " + MAX_POINTS + " points; thin it first");
        }
        checkDecimalMarks(lines, columns);
        return new Content(
                standing(lines.stream().map(line -> point(line, columns)).toList(), notes), notes);
    }

    private String text() throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) > MAX_BYTES) {
            throw new InvalidInputException(path + " is not a file of at most 64 MiB; give a CSV or JSON file");
        }
        try (Reader reader = new UnicodeReader(Files.newInputStream(path))) {
            return CharStreams.toString(reader);
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(path + " is not UTF-8 text; save it as CSV in UTF-8");
        }
    }

    /** Loggers leave the loss empty on other metrics' lines and repeat the header, and spreadsheets end in totals. */
    private static List<LogTable.Line> withLosses(LogTable table, LossColumns columns, List<String> notes) {
        List<LogTable.Line> lines = table.lines().stream()
                .filter(line -> !line.get(columns.loss()).isEmpty())
                .filter(line -> LogNumbers.parse(line.get(columns.step())).isPresent()
                        || !line.get(columns.loss()).equals(table.names().get(columns.loss())))
                .toList();
        int end = lines.size();
        if (table.endsInMidLine() && end > 1 && isCutShort(table, columns, lines.get(end - 1), lines.get(end - 2))) {
            notes.add(LogTable.cutNote(lines.get(--end).number()));
        }
        while (end > 1 && lines.get(end - 1).get(columns.step()).matches("\\p{L}\\D*")) {
            notes.add("left out line " + lines.get(--end).number() + ", a total with no step");
        }
        return lines.subList(0, end);
    }

    /** The start of a number is a number too, so only the line before can show that the file's last one is cut. */
    private static boolean isCutShort(LogTable table, LossColumns columns, LogTable.Line last, LogTable.Line before) {
        int column = last.fields().size() - 1;
        if (!last.equals(table.lines().get(table.lines().size() - 1))) {
            return false;
        }
        String text = last.get(column);
        String earlier = before.get(column).toLowerCase(Locale.ROOT);
        double value = LogNumbers.parse(text).orElse(Double.NaN);
        if (column == columns.step()) {
            return value < LogNumbers.parse(earlier).orElse(Double.NaN);
        }
        return column == columns.loss()
                && ((earlier.matches(".*[.,]\\d.*") && text.matches("-?\\d+[.,]?"))
                        || (earlier.contains("e-") && Math.abs(value) >= 1));
    }

    private void checkDecimalMarks(List<LogTable.Line> lines, LossColumns columns) {
        Set<Character> marks = new HashSet<>();
        for (LogTable.Line line : lines) {
            marks.addAll(
                    Lists.charactersOf(CharMatcher.anyOf(".,").retainFrom(LogNumbers.bare(line.get(columns.loss())))));
            if (marks.size() > 1) {
                throw new InvalidInputException(
                        origin(line)
                                + ": the losses have both points and commas, so one may separate thousands; save them without that");
            }
        }
    }

    /** A run resumes now and then, while a file that keeps going back is not one curve. A NaN replaces no number. */
    private List<Point> standing(List<Point> points, List<String> notes) {
        Set<Long> numbered = points.stream()
                .filter(point -> !Double.isNaN(point.loss()))
                .map(Point::step)
                .collect(Collectors.toSet());
        Deque<Point> standing = new ArrayDeque<>();
        int returns = 0;
        int replaced = 0;
        for (Point point : points) {
            BooleanSupplier goesBack =
                    () -> !standing.isEmpty() && standing.getLast().step() >= point.step();
            if (Double.isNaN(point.loss()) && (numbered.contains(point.step()) || goesBack.getAsBoolean())) {
                continue;
            }
            returns += goesBack.getAsBoolean() ? 1 : 0;
            for (; goesBack.getAsBoolean(); replaced++) {
                standing.removeLast();
            }
            standing.add(point);
        }
        if (returns > 1 && replaced >= standing.size()) {
            throw new InvalidInputException(
                    path + ": its steps go back or repeat " + returns
                            + " times, as with several curves in one column, or steps within epochs; choose one with --where or --step-column");
        }
        if (replaced > 0) {
            notes.add("its steps go back, as in a resumed run, so later lines replace " + replaced + " earlier ones");
        }
        return List.copyOf(standing);
    }

    private Point point(LogTable.Line line, LossColumns columns) {
        String loss = line.get(columns.loss());
        return new Point(
                step(line.get(columns.step()), line),
                LogNumbers.parse(loss).orElseThrow(() -> notA("number", loss, line)),
                columns.time()
                        .flatMap(place -> LogNumbers.parse(line.get(place)))
                        .map(time -> time >= LEAST_MILLISECONDS ? time / 1000 : time)
                        .orElse(Double.NaN));
    }

    private long step(String text, LogTable.Line line) {
        if (GROUPED.matcher(text).matches()) {
            throw new InvalidInputException(origin(line) + ": the step " + text
                    + " could have a decimal mark or a thousands separator; save the steps as plain digits");
        }
        return LogNumbers.parse(text)
                .filter(step -> step >= 0 && step < 1e15 && step == Math.rint(step))
                .orElseThrow(() -> notA("whole number of steps", text, line))
                .longValue();
    }

    private InvalidInputException notA(String kind, String text, LogTable.Line line) {
        return new InvalidInputException(origin(line) + ": '" + Ascii.truncate(text, 40, "...") + "' is not a " + kind
                + "; mend or remove that line");
    }

    private String origin(LogTable.Line line) {
        return path + ", line " + line.number();
    }
}
