package org.ravenstream.exchange.importing;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.InvalidInputException;

/** Picks the lines of one training curve from a log that may also hold other splits, tags or seeds. */
record LossLines(LossFile file, List<String> names, LossColumns columns) {
    /** Columns that say what a line's number is. */
    private static final Set<String> KINDS =
            Set.of("split", "phase", "mode", "stage", "subset", "tag", "key", "metric", "variable");

    /** Columns that say whose it is. */
    private static final Set<String> OWNERS = Set.of("seed", "rank", "fold", "trial", "run", "runid", "model", "name");

    /** Adds what it chose to the notes. */
    List<LogTable.Line> pick(List<LogTable.Line> all, List<String> notes) {
        List<LogTable.Line> lines = all;
        Set<Integer> settled = new HashSet<>(List.of(columns.step(), columns.loss()));
        for (Map.Entry<String, String> condition : file.where().entrySet()) {
            int column = columnOf(condition.getKey());
            lines = having(lines, column, valuesIn(condition.getValue()));
            settled.add(column);
        }
        List<Integer> open = IntStream.range(0, names.size())
                .filter(column -> !settled.contains(column))
                .boxed()
                .toList();
        for (int column : open) {
            if (isOneOf(KINDS, column) || areWords(lines, column)) {
                lines = ofTraining(lines, column, notes);
            }
        }
        for (int column : open) {
            checkIsOneCurve(lines, column);
        }
        return lines;
    }

    /** The columns that say which split or tag a line is of. */
    List<Integer> kindColumns(List<LogTable.Line> lines) {
        return IntStream.range(0, names.size())
                .filter(column -> column != columns.step() && column != columns.loss())
                .filter(column ->
                        isOneOf(KINDS, column) || (areWords(lines, column) && nameKinds(valuesOf(lines, column))))
                .boxed()
                .toList();
    }

    private boolean nameKinds(List<String> values) {
        return namesTraining(values)
                || (columns.holdsTags(names) && !LogNames.losses(values).isEmpty());
    }

    /** The lines that {@code --where} allows, of whatever split or tag. */
    List<LogTable.Line> ofChosenRun(List<LogTable.Line> all, List<Integer> kinds) {
        List<LogTable.Line> lines = all;
        for (Map.Entry<String, String> condition : file.where().entrySet()) {
            int column = columnOf(condition.getKey());
            if (!kinds.contains(column)) {
                Set<String> wanted = Set.copyOf(valuesIn(condition.getValue()));
                lines = lines.stream()
                        .filter(line -> wanted.contains(line.get(column)))
                        .toList();
            }
        }
        return lines;
    }

    boolean isChosenBy(int column) {
        return file.where().keySet().stream().anyMatch(name -> columnOf(name) == column);
    }

    private int columnOf(String name) {
        return LossColumns.named(names, name).stream()
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        file.path() + " has no column " + name + "; give --where one of " + LogNames.listed(names)));
    }

    private static List<String> valuesIn(String condition) {
        List<String> wanted = new ArrayList<>(Splitter.on(',').trimResults().splitToList(condition));
        wanted.add(condition);
        return wanted;
    }

    private static boolean namesTraining(List<String> values) {
        return values.stream().anyMatch(value -> LogNames.plain(value).matches("train(ing)?"));
    }

    private List<LogTable.Line> ofTraining(List<LogTable.Line> lines, int column, List<String> notes) {
        List<String> values = valuesOf(lines, column);
        List<String> wanted = values;
        if (columns.holdsTags(names) && !LogNames.losses(values).isEmpty()) {
            wanted = LogNames.losses(values);
        } else if (isOneOf(KINDS, column) || namesTraining(values)) {
            wanted = values.stream()
                    .filter(value -> !LogNames.isValidation(value))
                    .toList();
        }
        if (wanted.size() == values.size()) {
            return lines;
        }
        notes.add("took only the lines with " + names.get(column) + "=" + LogNames.listed(wanted));
        return having(lines, column, wanted);
    }

    private List<LogTable.Line> having(List<LogTable.Line> lines, int column, List<String> values) {
        Set<String> wanted = Set.copyOf(values);
        List<LogTable.Line> kept =
                lines.stream().filter(line -> wanted.contains(line.get(column))).toList();
        if (kept.isEmpty() && !lines.isEmpty()) {
            throw chooseAmong(lines, column, "no line is of the training loss that is meant");
        }
        return kept;
    }

    /** Values that follow each other, such as the stages of a curriculum, still make one curve. */
    private void checkIsOneCurve(List<LogTable.Line> lines, int column) {
        boolean isLabel = isOneOf(KINDS, column) || isOneOf(OWNERS, column);
        if (!isLabel && !areWords(lines, column)) {
            return;
        }
        Map<Double, String> valueAt = new HashMap<>();
        Set<String> ended = new HashSet<>();
        String previous = "";
        double previousStep = -1;
        for (LogTable.Line line : lines) {
            String value = line.get(column);
            double step = LogNumbers.parse(line.get(columns.step())).orElse(previousStep);
            boolean interrupts = !value.equals(previous) && (step < previousStep || !ended.add(value));
            if (!valueAt.computeIfAbsent(step, unused -> value).equals(value) || (isLabel && interrupts)) {
                throw chooseAmong(lines, column, "it has several curves");
            }
            previous = value;
            previousStep = step;
        }
    }

    private boolean isOneOf(Set<String> labels, int column) {
        return labels.contains(LogNames.plain(names.get(column)));
    }

    /** Not numbers, and not dates. */
    private static boolean areWords(List<LogTable.Line> lines, int column) {
        return lines.stream()
                .map(line -> line.get(column))
                .allMatch(value -> !value.isEmpty()
                        && Character.isLetter(value.charAt(0))
                        && LogNumbers.parse(value).isEmpty());
    }

    private static List<String> valuesOf(List<LogTable.Line> lines, int column) {
        return lines.stream().map(line -> line.get(column)).distinct().toList();
    }

    private InvalidInputException chooseAmong(List<LogTable.Line> lines, int column, String cause) {
        return new InvalidInputException(file.path() + ": " + cause + ", and its column " + names.get(column) + " has "
                + LogNames.listed(valuesOf(lines, column)) + "; choose with --where " + names.get(column) + "=VALUE");
    }
}
