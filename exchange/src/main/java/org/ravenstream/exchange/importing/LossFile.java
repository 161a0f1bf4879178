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
import java.util.LinkedHashMap;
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
 * A loss curve and other scalars: in a CSV or JSON file, as a logger, pandas or a spreadsheet writes it, or in
 * TensorBoard's event files.
 *
 * @param where for some columns, the values that a line must have
 * @param scalars the further columns or tags to take, or {@code all}. By default a table gives none, and event files all
 */
public record LossFile(
        Path path,
        Optional<String> stepColumn,
        Optional<String> lossColumn,
        Map<String, String> where,
        List<String> scalars) {
    public static final int MAX_POINTS = 1_000_000;

    private static final int MAX_BYTES = 64 << 20;
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,]\\d{3})+");

    /** Some loggers stamp lines in milliseconds. As seconds, this would be after the year 5000. */
    private static final double LEAST_MILLISECONDS = 1e11;

    /** A loss or another scalar, and the time at which it was logged; NaN if the file does not say. */
    public record Point(long step, double value, double seconds) {}

    /**
     * The loss's points, the other scalars', and in words what was taken and what was left out.
     *
     * @param isPurged whether the log itself says that it has gone back, so that a run's later points are stale
     */
    public record Content(List<Point> points, Map<String, List<Point>> scalars, boolean isPurged, List<String> notes) {
        /** With the loss under its name. */
        Map<String, List<Point>> all() {
            Map<String, List<Point>> all = new LinkedHashMap<>(scalars);
            all.put(Importer.LOSS, points);
            return all;
        }

        /** Of the loss, if there is one; -1 if there are no points at all. */
        long lastStep() {
            return (points.isEmpty() ? scalars.values() : List.of(points))
                    .stream()
                            .filter(own -> !own.isEmpty())
                            .mapToLong(own -> own.get(own.size() - 1).step())
                            .max()
                            .orElse(-1);
        }
    }

    public LossFile(Path path, Optional<String> stepColumn, Optional<String> lossColumn, Map<String, String> where) {
        this(path, stepColumn, lossColumn, where, List.of());
    }

    /**
     * The points, by step. Where the steps go back, as in a resumed run, the later lines stand.
     *
     * @param isGrowing whether a last line without its end may be half-written
     */
    public Content read(boolean isGrowing) throws IOException {
        return read(isGrowing, new EventScalars(this));
    }

    /** Event files are read on from where {@code events} last stopped. */
    Content read(boolean isGrowing, EventScalars events) throws IOException {
        return EventScalars.areAt(path) ? events.read(isGrowing) : readTable(isGrowing);
    }

    private Content readTable(boolean isGrowing) throws IOException {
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
        List<LogTable.Line> withLosses = withValues(table, columns);
        List<LogTable.Line> lines =
                new LossLines(this, table.names(), columns).pick(withoutEnd(table, columns, withLosses, notes), notes);
        Set<Character> marks = checkDecimalMarks(lines, columns.loss(), "the losses", Set.of());
        List<Point> losses = points(lines, columns, notes);
        List<LogTable.Line> all = table.lines();
        List<LogTable.Line> whole = all.subList(0, all.size() - (endsCutShort(table, columns, withLosses) ? 1 : 0));
        Map<String, List<Point>> others = new ScalarChoice(this, scalars, isGrowing)
                .take(
                        new ScalarColumns(this, table, columns, marks).offered(whole, lines),
                        table.names().get(columns.loss()),
                        notes);
        return new Content(losses, others, false, notes);
    }

    /** The curve in one column of some lines. */
    List<Point> points(List<LogTable.Line> lines, LossColumns columns, List<String> notes) {
        if (lines.size() > MAX_POINTS) {
            throw new InvalidInputException(path + " has over " + MAX_POINTS + " points; thin it first");
        }
        return standing(lines.stream().map(line -> point(line, columns)).toList(), notes);
    }

    private String text() throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) > MAX_BYTES) {
            throw new InvalidInputException(
                    path + " is not a file of at most 64 MiB; give a CSV or JSON file, or TensorBoard's folder");
        }
        try (Reader reader = new UnicodeReader(Files.newInputStream(path))) {
            return CharStreams.toString(reader);
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(path + " is not UTF-8 text; save it as CSV in UTF-8");
        }
    }

    /** Loggers leave the loss empty on other metrics' lines, and repeat the header. */
    private static List<LogTable.Line> withValues(LogTable table, LossColumns columns) {
        return table.lines().stream()
                .filter(line -> !line.get(columns.loss()).isEmpty())
                .filter(line -> LogNumbers.parse(line.get(columns.step())).isPresent()
                        || !line.get(columns.loss()).equals(table.names().get(columns.loss())))
                .toList();
    }

    /** A kill may have cut the last line, and spreadsheets end in totals. */
    private static List<LogTable.Line> withoutEnd(
            LogTable table, LossColumns columns, List<LogTable.Line> lines, List<String> notes) {
        int end = lines.size();
        if (endsCutShort(table, columns, lines)) {
            notes.add(LogTable.cutNote(lines.get(--end).number()));
        }
        while (end > 1 && lines.get(end - 1).get(columns.step()).matches("\\p{L}\\D*")) {
            notes.add("left out line " + lines.get(--end).number() + ", a total with no step");
        }
        return lines.subList(0, end);
    }

    /** The start of a number is a number too, so only the line before can show that the file's last one is cut. */
    static boolean endsCutShort(LogTable table, LossColumns columns, List<LogTable.Line> lines) {
        if (!table.endsInMidLine() || lines.size() < 2) {
            return false;
        }
        LogTable.Line last = lines.get(lines.size() - 1);
        LogTable.Line before = lines.get(lines.size() - 2);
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

    /** Returns the marks that were known, and the column's. */
    Set<Character> checkDecimalMarks(List<LogTable.Line> lines, int column, String what, Set<Character> known) {
        Set<Character> marks = new HashSet<>(known);
        for (LogTable.Line line : lines) {
            marks.addAll(Lists.charactersOf(CharMatcher.anyOf(".,").retainFrom(LogNumbers.bare(line.get(column)))));
            if (marks.size() > 1) {
                throw new InvalidInputException(origin(line) + ": " + what
                        + " have both points and commas, so one may separate thousands; save them without that");
            }
        }
        return marks;
    }

    /** A run resumes now and then, while a file that keeps going back is not one curve. A NaN replaces no number. */
    private List<Point> standing(List<Point> points, List<String> notes) {
        Set<Long> numbered = points.stream()
                .filter(point -> !Double.isNaN(point.value()))
                .map(Point::step)
                .collect(Collectors.toSet());
        Deque<Point> standing = new ArrayDeque<>();
        int returns = 0;
        int replaced = 0;
        for (Point point : points) {
            BooleanSupplier goesBack =
                    () -> !standing.isEmpty() && standing.getLast().step() >= point.step();
            if (Double.isNaN(point.value()) && (numbered.contains(point.step()) || goesBack.getAsBoolean())) {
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
