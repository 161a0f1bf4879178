package org.ravenstream.exchange.importing;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Which fields of a loss file's records are meant.
 *
 * @param time seconds on any clock, if the file has them
 */
record LossColumns(char delimiter, int fields, int step, int loss, Optional<Integer> time) {
    private static final List<String> STEPS =
            List.of("step", "steps", "globalstep", "trainstep", "iteration", "iter", "it");
    private static final List<String> LOSSES = List.of("loss", "trainloss", "trainingloss", "losstrain", "value");
    private static final List<String> TIMES = List.of("walltime", "timestamp");

    /** The columns, if these names are a header: several, and one of them the step's. */
    static Optional<LossColumns> of(List<String> names, char delimiter, LossFile file) {
        List<String> plain = Lists.transform(names, LossColumns::plain);
        Optional<Integer> step =
                file.stepColumn().isPresent() ? named(plain, file.stepColumn().get()) : first(plain, STEPS);
        return step.filter(unused -> names.size() > 1)
                .map(found -> new LossColumns(delimiter, names.size(), found, loss(names, file), first(plain, TIMES)));
    }

    private static int loss(List<String> names, LossFile file) {
        List<String> plain = Lists.transform(names, LossColumns::plain);
        List<String> lossLike = plain.stream()
                .filter(name ->
                        name.contains("loss") && !name.matches("(val|eval|test).*|.*(val|valid|validation|test)"))
                .toList();
        Optional<Integer> found = file.lossColumn().isPresent()
                ? named(plain, file.lossColumn().get())
                : first(plain, LOSSES).or(() -> lossLike.size() == 1 ? first(plain, lossLike) : Optional.empty());
        return found.filter(
                        place -> file.lossColumn().isPresent() || Collections.frequency(plain, plain.get(place)) == 1)
                .orElseThrow(() -> new InvalidInputException(file.path() + ": it is unclear which of the columns "
                        + Ascii.truncate(String.join(", ", names), 200, "...")
                        + " is the loss; give its name or number to --loss-column"));
    }

    /** By its name, or by its number from 1. */
    private static Optional<Integer> named(List<String> names, String wanted) {
        return first(names, List.of(plain(wanted)))
                .or(() -> Optional.ofNullable(Ints.tryParse(wanted))
                        .filter(number -> number >= 1 && number <= names.size())
                        .map(number -> number - 1));
    }

    private static Optional<Integer> first(List<String> names, List<String> wanted) {
        return wanted.stream().filter(names::contains).findFirst().map(names::indexOf);
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
