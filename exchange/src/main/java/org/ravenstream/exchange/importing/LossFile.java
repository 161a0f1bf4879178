package org.ravenstream.exchange.importing;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.io.CharStreams;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.ravenstream.puzzles.InvalidInputException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A loss curve in a CSV file, as TensorBoard, pandas or a spreadsheet writes it. */
public record LossFile(Path path, Optional<String> stepColumn, Optional<String> lossColumn) {
    private static final int MAX_BYTES = 64 << 20;
    private static final int MAX_POINTS = 1_000_000;
    private static final int MAX_TITLE_LINES = 20;
    private static final int MAX_HEADER_LENGTH = 100_000;
    private static final String DELIMITERS = ",;\t";
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,40}([.,]\\d{0,40})?|[.,]\\d{1,40})(e[-+]?\\d{1,3})?");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,]\\d{3})+");

    /** Some loggers stamp lines in milliseconds. As seconds, this would be after the year 5000. */
    private static final double LEAST_MILLISECONDS = 1e11;

    /** A loss, and the time at which it was logged; NaN if the file does not say. */
    public record Point(long step, double loss, double seconds) {}

    /**
     * The points, by step. Where the steps go back, as in a resumed run, the later lines stand.
     *
     * @param isGrowing whether a last line without its end may be half-written
     */
    public List<Point> read(boolean isGrowing) throws IOException {
        String text = text();
        List<String> lines = (isGrowing ? text.substring(0, text.lastIndexOf('\n') + 1) : text)
                .lines()
                .limit(MAX_TITLE_LINES + 3L * MAX_POINTS + 1)
                .toList();
        if (lines.size() > MAX_TITLE_LINES + 3L * MAX_POINTS) {
            throw tooLong();
        }
        int titles = 0;
        for (int line = 0; line < lines.size() && titles < MAX_TITLE_LINES; line++) {
            Optional<LossColumns> columns = header(lines.get(line));
            if (columns.isPresent()) {
                // Columns that are given by number need no header.
                int first = lines.get(line).matches("[-+\\d.,;eE\\s\"]+") ? line : line + 1;
                return points(lines.subList(first, lines.size()), first, columns.get());
            }
            titles += lines.get(line).isBlank() ? 0 : 1;
        }
        throw new InvalidInputException(path + " has no header with a column of steps in its first " + MAX_TITLE_LINES
                + " lines; give that column's name or number to --step-column");
    }

    private String text() throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) > MAX_BYTES) {
            throw new InvalidInputException(path + " is not a file of at most 64 MiB; give a CSV file");
        }
        try (Reader reader = new UnicodeReader(Files.newInputStream(path))) {
            return CharStreams.toString(reader);
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(path + " is not UTF-8 text; save it as CSV in UTF-8");
        }
    }

    private Optional<LossColumns> header(String line) {
        return DELIMITERS
                .chars()
                .filter(unused -> line.length() <= MAX_HEADER_LENGTH)
                .mapToObj(delimiter ->
                        names(line, (char) delimiter).flatMap(names -> LossColumns.of(names, (char) delimiter, this)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** A spreadsheet pads a title with empty fields. */
    private static Optional<List<String>> names(String line, char delimiter) {
        try (CSVParser parser = CSVParser.parse(line, format(delimiter))) {
            return parser.stream()
                    .map(CSVRecord::toList)
                    .filter(names -> names.size() > 1 && names.stream().skip(1).anyMatch(name -> !name.isEmpty()))
                    .findFirst();
        } catch (IOException | UncheckedIOException notCsv) {
            return Optional.empty();
        }
    }

    private List<Point> points(List<String> lines, int before, LossColumns columns) throws IOException {
        List<Point> points = new ArrayList<>();
        Set<Character> decimalMarks = new HashSet<>();
        try (CSVParser parser = CSVParser.parse(String.join("\n", lines) + "\n", format(columns.delimiter()))) {
            for (CSVRecord record : parser) {
                String origin = path + ", line " + (before + parser.getCurrentLineNumber());
                point(record.toList(), columns, origin).ifPresent(point -> {
                    points.add(point);
                    decimalMarks.addAll(
                            Lists.charactersOf(CharMatcher.anyOf(".,").retainFrom(record.get(columns.loss()))));
                    if (decimalMarks.size() > 1) {
                        throw new InvalidInputException(
                                origin
                                        + ": the losses have both points and commas, so one may separate thousands; save them without that");
                    }
                });
            }
        } catch (UncheckedIOException e) {
            throw new InvalidInputException(path + " has a quotation mark that is not closed; mend that line");
        }
        if (points.size() > MAX_POINTS) {
            throw tooLong();
        }
        return standing(points);
    }

    /** A run resumes now and then, while a file that keeps going back is not one curve. */
    private List<Point> standing(List<Point> points) {
        Deque<Point> standing = new ArrayDeque<>();
        int returns = 0;
        for (Point point : points) {
            int before = standing.size();
            while (!standing.isEmpty() && standing.getLast().step() >= point.step()) {
                standing.removeLast();
            }
            returns += standing.size() < before ? 1 : 0;
            standing.add(point);
        }
        if (returns > 1 && 2 * standing.size() <= points.size()) {
            throw new InvalidInputException(
                    path + ": its steps go back or repeat " + returns
                            + " times, as with several metrics or runs in one column, or steps within epochs; keep one curve, sorted by its overall step");
        }
        return List.copyOf(standing);
    }

    /** Loggers leave the loss empty on other metrics' lines, and repeat the header when they append. */
    private Optional<Point> point(List<String> fields, LossColumns columns, String origin) {
        if (fields.stream().allMatch(String::isEmpty)) {
            return Optional.empty();
        }
        if (fields.size() <= Math.max(columns.step(), columns.loss())
                || fields.stream().skip(columns.fields()).anyMatch(field -> !field.isEmpty())) {
            throw new InvalidInputException(origin + ": this has " + fields.size() + " fields, and the header "
                    + columns.fields() + "; if commas also mark decimals, save it with semicolons between fields");
        }
        String step = fields.get(columns.step());
        String loss = fields.get(columns.loss());
        if (loss.isEmpty() || (number(step).isEmpty() && isHeader(fields, columns))) {
            return Optional.empty();
        }
        return Optional.of(new Point(
                step(step, origin),
                number(loss).orElseThrow(() -> notA("number", loss, origin)),
                columns.time()
                        .filter(place -> place < fields.size())
                        .flatMap(place -> number(fields.get(place)))
                        .map(time -> time >= LEAST_MILLISECONDS ? time / 1000 : time)
                        .orElse(Double.NaN)));
    }

    private boolean isHeader(List<String> fields, LossColumns columns) {
        return number(fields.get(columns.loss())).isEmpty()
                && LossColumns.of(fields, columns.delimiter(), this).equals(Optional.of(columns));
    }

    private static long step(String text, String origin) {
        if (GROUPED.matcher(text).matches()) {
            throw new InvalidInputException(origin + ": the step " + text
                    + " could have a decimal mark or a thousands separator; save the steps as plain digits");
        }
        return number(text)
                .filter(step -> step >= 0 && step < 1e15 && step == Math.rint(step))
                .orElseThrow(() -> notA("whole number of steps", text, origin))
                .longValue();
    }

    private static Optional<Double> number(String text) {
        String plain = text.toLowerCase(Locale.ROOT);
        if (plain.matches("[-+]?(nan|inf|infinity)")) {
            return Optional.of(
                    plain.endsWith("nan") ? Double.NaN : Double.valueOf(plain.replaceFirst("i.*", "Infinity")));
        }
        return NUMBER.matcher(plain).matches()
                ? Optional.of(Double.valueOf(plain.replace(',', '.')))
                : Optional.empty();
    }

    private static CSVFormat format(char delimiter) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(delimiter != '\t')
                .setTrim(true)
                .get();
    }

    private static InvalidInputException notA(String kind, String text, String origin) {
        return new InvalidInputException(
                origin + ": '" + Ascii.truncate(text, 40, "...") + "' is not a " + kind + "; mend or remove that line");
    }

    private InvalidInputException tooLong() {
        return new InvalidInputException(path + " has over " + MAX_POINTS + " points; thin it first");
    }
}
