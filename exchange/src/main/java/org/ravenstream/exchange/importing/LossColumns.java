package org.ravenstream.exchange.importing;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Which of a log's columns are meant.
 *
 * @param time seconds on any clock, if the log has them
 */
record LossColumns(int step, int loss, Optional<Integer> time) {
    /** The column of a log that has a line for each tag's value. */
    private static final String VALUE = "value";

    private static final Set<String> TIMES = Set.of("walltime", "timestamp");

    static LossColumns of(LogTable table, LossFile file) {
        List<String> names = table.names();
        List<Integer> steps = steps(names, file);
        int step = steps.stream()
                .findFirst()
                .filter(first -> steps.stream().allMatch(other -> areEqual(table, first, other)))
                .orElseThrow(() -> unclear(file, names, steps, "step"));
        List<Integer> losses =
                file.lossColumn().map(wanted -> named(names, wanted)).orElseGet(() -> losses(names));
        if (losses.size() != 1) {
            throw unclear(file, names, losses, "loss");
        }
        return new LossColumns(
                step,
                losses.get(0),
                placesOf(names, name -> TIMES.contains(LogNames.plain(name))).stream()
                        .findFirst());
    }

    /** Whether each line has one tag's value. */
    boolean holdsTags(List<String> names) {
        return LogNames.plain(names.get(loss)).equals(VALUE);
    }

    /** The columns that could be the step's. */
    static List<Integer> steps(List<String> names, LossFile file) {
        return file.stepColumn()
                .map(wanted -> named(names, wanted))
                .orElseGet(() -> placesOf(names, LogNames.steps(names)::contains));
    }

    private static List<Integer> losses(List<String> names) {
        List<String> likeliest = LogNames.losses(names);
        return placesOf(
                names, likeliest.isEmpty() ? name -> LogNames.plain(name).equals(VALUE) : likeliest::contains);
    }

    /** By its number from 1, its exact name, or its name in any letter case and punctuation. */
    static List<Integer> named(List<String> names, String wanted) {
        Integer number = Ints.tryParse(wanted);
        if (number != null) {
            return number >= 1 && number <= names.size() ? List.of(number - 1) : List.of();
        }
        return placesOf(
                names,
                names.contains(wanted)
                        ? wanted::equals
                        : name -> LogNames.plain(name).equals(LogNames.plain(wanted)));
    }

    private static List<Integer> placesOf(List<String> names, Predicate<String> isMeant) {
        return IntStream.range(0, names.size())
                .filter(place -> isMeant.test(names.get(place)))
                .boxed()
                .toList();
    }

    private static boolean areEqual(LogTable table, int one, int other) {
        return one == other
                || table.lines().stream()
                        .allMatch(line -> LogNumbers.parse(line.get(one)).equals(LogNumbers.parse(line.get(other))));
    }

    private static InvalidInputException unclear(
            LossFile file, List<String> names, List<Integer> candidates, String what) {
        Optional<String> example = names.stream()
                .filter(name -> what.equals("step") && LogNames.plain(name).equals("epoch"))
                .findFirst();
        return new InvalidInputException(file.path() + ": it is unclear which of the columns "
                + LogNames.listed(candidates.isEmpty() ? names : Lists.transform(candidates, names::get)) + " is the "
                + what + "; give its name or number to --" + what + "-column"
                + example.map(name -> ", as in --step-column " + name).orElse(""));
    }
}
