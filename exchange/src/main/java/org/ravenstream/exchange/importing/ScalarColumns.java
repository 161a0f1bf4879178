package org.ravenstream.exchange.importing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The scalars that a table offers besides its loss. On lines like the loss's, a scalar is named by its column. On those
 * of another split it is named as in {@code val/accuracy}, and in a column of tags' values by its tag.
 *
 * @param marks the losses' decimal mark, if they have one
 */
record ScalarColumns(LossFile file, LogTable table, LossColumns columns, Set<Character> marks) {
    /** What scripts print for a value that they did not measure. */
    private static final Set<String> ABSENT = Set.of("", "none", "null", "na", "n/a", "-");

    /** Each scalar is read only if it is asked for. */
    Map<String, Supplier<List<LossFile.Point>>> offered(List<LogTable.Line> whole, List<LogTable.Line> ofLoss) {
        LossLines picker = new LossLines(file, table.names(), columns);
        List<LogTable.Line> stepped = whole.stream()
                .filter(line -> line.get(columns.step()).matches("\\D*\\d.*") && !isHeader(line))
                .toList();
        List<Integer> kinds = picker.kindColumns(stepped);
        Function<LogTable.Line, String> kindOf = line ->
                kinds.stream().map(line::get).filter(word -> !word.isEmpty()).collect(joining("/"));
        Set<String> likeLoss = ofLoss.stream().map(kindOf).collect(Collectors.toSet());
        Map<String, List<LogTable.Line>> byKind = picker.ofChosenRun(stepped, kinds).stream()
                .collect(groupingBy(
                        kindOf.andThen(kind -> likeLoss.contains(kind) ? "" : kind), LinkedHashMap::new, toList()));
        List<Integer> open = IntStream.range(0, table.names().size())
                .filter(column -> column != columns.step()
                        && !columns.time().equals(Optional.of(column))
                        && !kinds.contains(column)
                        && !picker.isChosenBy(column)
                        && !table.names().get(column).isEmpty())
                .boxed()
                .toList();
        Map<String, Supplier<List<LossFile.Point>>> offered = new LinkedHashMap<>();
        byKind.forEach((kind, lines) -> {
            for (int column : open) {
                if (isScalar(kind, column) && lines.stream().anyMatch(line -> has(line, column))) {
                    offered.merge(nameOf(kind, column), () -> points(lines, column), (one, other) -> () -> {
                        throw new InvalidInputException("several columns have that name; rename one");
                    });
                }
            }
        });
        return offered;
    }

    private boolean isHeader(LogTable.Line line) {
        String step = line.get(columns.step());
        return step.equals(table.names().get(columns.step()))
                && LogNumbers.parse(step).isEmpty();
    }

    /** In a table of tags, other columns only repeat themselves on each tag's line. */
    private boolean isScalar(String kind, int column) {
        return kind.isEmpty()
                ? column != columns.loss()
                : column == columns.loss() || !columns.holdsTags(table.names());
    }

    private String nameOf(String kind, int column) {
        String name = table.names().get(column);
        return kind.isEmpty() ? name : columns.holdsTags(table.names()) ? kind : kind + "/" + name;
    }

    private static boolean has(LogTable.Line line, int column) {
        return !ABSENT.contains(line.get(column).toLowerCase(Locale.ROOT));
    }

    private List<LossFile.Point> points(List<LogTable.Line> all, int column) {
        LossColumns own = new LossColumns(columns.step(), column, columns.time());
        List<LogTable.Line> lines = new ArrayList<>();
        for (LogTable.Line line : all) {
            // Loggers repeat a value such as the epoch on each of a step's lines.
            if (has(line, column) && (lines.isEmpty() || !areAlike(line, lines.get(lines.size() - 1), column))) {
                lines.add(line);
            }
        }
        if (LossFile.endsCutShort(table, own, lines)) {
            lines.remove(lines.size() - 1);
        }
        List<LossFile.Point> points = file.points(lines, own, new ArrayList<>());
        file.checkDecimalMarks(lines, column, "these and the losses", marks);
        return points;
    }

    private boolean areAlike(LogTable.Line one, LogTable.Line other, int column) {
        return one.get(columns.step()).equals(other.get(columns.step()))
                && one.get(column).equals(other.get(column));
    }
}
