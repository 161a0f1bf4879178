package org.ravenstream.exchange.importing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * A training log as columns and lines of text, from CSV or from JSON.
 *
 * @param names the columns' numbers if the file has no header
 * @param endsInMidLine whether the last line has no end, so that its last field may be cut short
 * @param notes what was left out, in words
 */
record LogTable(List<String> names, List<Line> lines, boolean endsInMidLine, List<String> notes) {
    private static final int MAX_LINES = 3 * LossFile.MAX_POINTS;
    private static final int MAX_TITLE_LINES = 20;
    private static final int MAX_HEADER_LENGTH = 100_000;
    private static final int MAX_JSON_COLUMNS = 1000;
    private static final String DELIMITERS = ",;\t";

    /** Python writes NaN as a bare word. */
    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** A line's number counts from 1, in the file or among its JSON records. */
    record Line(long number, List<String> fields) {
        String get(int column) {
            return column < fields.size() ? fields.get(column) : "";
        }
    }

    private record Header(int line, char delimiter, List<String> fields) {
        /** pandas calls columns that have no names 0, 1 and so on. */
        boolean isData() {
            List<String> given =
                    fields.stream().filter(field -> !field.isEmpty()).toList();
            return given.stream().allMatch(field -> LogNumbers.parse(field).isPresent())
                    && !IntStream.range(0, given.size())
                            .allMatch(i -> given.get(i).equals(String.valueOf(i)));
        }
    }

    /** A CSV file's header is its first line whose fields pass {@code hasSteps}. */
    static LogTable of(Path path, String text, Predicate<List<String>> hasSteps) throws IOException {
        return text.stripLeading().matches("(?s)(\\[\\s*)?\\{.*") ? ofJson(path, text) : ofCsv(path, text, hasSteps);
    }

    /** Takes records one after another, a list of them, or the state of Hugging Face's trainer. */
    private static LogTable ofJson(Path path, String text) throws IOException {
        List<String> names = new ArrayList<>();
        List<Line> lines = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        try (MappingIterator<JsonNode> values = JSON.readerFor(JsonNode.class).readValues(text)) {
            while (values.hasNextValue()) {
                JsonNode value = values.nextValue();
                for (JsonNode entry : value.has("log_history") ? value.get("log_history") : List.of(value)) {
                    lines.add(new Line(lines.size() + 1L, fieldsOf(entry, names)));
                    checkLength(path, lines.size());
                }
            }
        } catch (JsonProcessingException e) {
            long last = text.lines().count();
            if (lines.isEmpty()
                    || text.endsWith("\n")
                    || e.getLocation() == null
                    || e.getLocation().getLineNr() < last) {
                throw new InvalidInputException(path + " is not JSON: " + Reasons.of(e) + "; mend it");
            }
            notes.add(cutNote(last));
        }
        return new LogTable(names, lines, false, notes);
    }

    private static List<String> fieldsOf(JsonNode entry, List<String> names) {
        entry.propertyStream()
                .filter(field -> field.getValue().isValueNode() && !names.contains(field.getKey()))
                .limit(MAX_JSON_COLUMNS - names.size())
                .toList()
                .forEach(field -> names.add(field.getKey()));
        // A view, since most of a wide log's fields are empty.
        return Lists.transform(List.copyOf(names), name -> entry.path(name).asText(""));
    }

    private static LogTable ofCsv(Path path, String text, Predicate<List<String>> hasSteps) throws IOException {
        List<String> all = text.lines().limit(MAX_LINES + 1L).toList();
        checkLength(path, all.size());
        List<Header> candidates = IntStream.range(0, all.size())
                .filter(line -> !all.get(line).isBlank())
                .limit(MAX_TITLE_LINES)
                .boxed()
                .flatMap(line -> DELIMITERS
                        .chars()
                        .mapToObj(delimiter ->
                                new Header(line, (char) delimiter, fieldsOf(all.get(line), (char) delimiter))))
                // A spreadsheet pads a title with empty fields.
                .filter(header -> header.fields().stream().skip(1).anyMatch(field -> !field.isEmpty()))
                .toList();
        Header first = candidates.stream()
                .filter(header -> hasSteps.test(header.fields()))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(header -> !LogNames.losses(header.fields()).isEmpty())
                        .findFirst())
                .or(() -> candidates.stream().findFirst())
                .orElseThrow(() -> new InvalidInputException(path + " has no columns in its first " + MAX_TITLE_LINES
                        + " lines; give CSV or JSON with steps and losses"));
        // With decimal commas, a line splits at them too, but not into numbers or names alone.
        Header header = candidates.stream()
                .filter(other -> other.line() == first.line() && other.isData())
                .findFirst()
                .orElse(first);
        int start = header.isData() ? header.line() : header.line() + 1;
        boolean isOpen = all.size() - start > 1 && !text.endsWith("\n") && !text.endsWith("\r");
        boolean isCut = isOpen && endsShort(all, header);
        return new LogTable(
                header.isData()
                        ? IntStream.rangeClosed(1, header.fields().size())
                                .mapToObj(String::valueOf)
                                .toList()
                        : header.fields(),
                linesOf(path, all.subList(start, all.size() - (isCut ? 1 : 0)), start, header),
                isOpen && !isCut,
                isCut ? List.of(cutNote(all.size())) : List.of());
    }

    /** Whether the last line lacks fields that the one before has, or stops within a number. */
    private static boolean endsShort(List<String> lines, Header header) {
        List<String> last = fieldsOf(lines.get(lines.size() - 1), header.delimiter());
        List<String> before = fieldsOf(lines.get(lines.size() - 2), header.delimiter());
        return last.size() < (before.isEmpty() ? header.fields() : before).size()
                || LogNumbers.isCutShort(last.get(last.size() - 1));
    }

    private static List<Line> linesOf(Path path, List<String> texts, int before, Header header) throws IOException {
        List<Line> lines = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(String.join("\n", texts) + "\n", format(header.delimiter()))) {
            for (CSVRecord record : parser) {
                Line line = new Line(before + parser.getCurrentLineNumber(), record.toList());
                if (line.fields().stream().skip(header.fields().size()).anyMatch(field -> !field.isEmpty())) {
                    throw new InvalidInputException(path + ", line " + line.number() + ": this has " + record.size()
                            + " fields, and the header " + header.fields().size()
                            + "; if commas also mark decimals, save it with semicolons between fields");
                }
                lines.add(line);
            }
        } catch (UncheckedIOException e) {
            throw new InvalidInputException(path + " has a quotation mark that is not closed; mend that line");
        }
        return lines;
    }

    /** None if the line is not CSV. */
    private static List<String> fieldsOf(String line, char delimiter) {
        try (CSVParser parser = CSVParser.parse(line.length() > MAX_HEADER_LENGTH ? "" : line, format(delimiter))) {
            return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (IOException | UncheckedIOException notCsv) {
            return List.of();
        }
    }

    private static CSVFormat format(char delimiter) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(delimiter != '\t')
                .setTrim(true)
                .get();
    }

    private static void checkLength(Path path, int lines) {
        if (lines > MAX_LINES) {
            throw new InvalidInputException(path + " has over " + MAX_LINES + " lines; thin it first");
        }
    }

    static String cutNote(long line) {
        return "left out line " + line + ", which is cut short";
    }
}
