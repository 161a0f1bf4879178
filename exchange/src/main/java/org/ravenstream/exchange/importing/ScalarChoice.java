package org.ravenstream.exchange.importing;

import com.google.common.collect.Sets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Takes the scalars that a user asked for from those that a log offers besides its loss.
 *
 * @param wanted names, or {@link #ALL}
 * @param isGrowing whether a name that the log lacks may still come
 */
record ScalarChoice(LossFile file, List<String> wanted, boolean isGrowing) {
    static final String ALL = "all";

    private static final String OTHER_LOSS = "logged/loss";

    /** Adds what it took and left to the notes. A scalar that cannot be read is refused only if it was named. */
    Map<String, List<LossFile.Point>> take(
            Map<String, Supplier<List<LossFile.Point>>> offered, String loss, List<String> notes) {
        Set<String> named = named(List.copyOf(offered.keySet()), loss, notes);
        Set<String> chosen = wanted.contains(ALL) ? offered.keySet() : named;
        if (chosen.size() > ScalarLimits.MAX_NAMES) {
            throw new InvalidInputException(
                    file.path() + " has over " + ScalarLimits.MAX_NAMES + " scalars; name some with --scalars");
        }
        Map<String, List<LossFile.Point>> taken = new LinkedHashMap<>();
        offered.forEach((name, source) -> {
            if (!chosen.contains(name)) {
                return;
            }
            try {
                List<LossFile.Point> points = source.get();
                ScalarLimits.check(name, points);
                taken.put(name.equals(Importer.LOSS) ? renamed(offered.keySet(), notes) : name, points);
            } catch (InvalidInputException e) {
                String cause = String.valueOf(e.getMessage())
                        .replace(file.path() + ", ", "")
                        .replace(file.path() + ": ", "");
                if (named.contains(name)) {
                    throw new InvalidInputException(
                            file.path() + ": cannot take " + LogNames.listed(List.of(name)) + ": " + cause);
                }
                notes.add("left out " + LogNames.listed(List.of(name)) + ": " + cause);
            }
        });
        if (!taken.isEmpty()) {
            notes.add("took the scalars " + LogNames.counted(taken.keySet()));
        }
        Set<String> left = Sets.difference(offered.keySet(), chosen);
        if (!left.isEmpty()) {
            notes.add("left out " + LogNames.counted(left) + "; --scalars takes them by name, or all");
        }
        return taken;
    }

    /** By its exact name, or its name in any letter case and punctuation. */
    private Set<String> named(List<String> names, String loss, List<String> notes) {
        Set<String> named = new LinkedHashSet<>();
        for (String name : wanted) {
            List<String> meant = names.contains(name)
                    ? List.of(name)
                    : names.stream()
                            .filter(other -> LogNames.plain(other).equals(LogNames.plain(name)))
                            .toList();
            if (name.equals(ALL) || name.isBlank() || name.equals(loss)) {
                continue;
            }
            if (meant.size() == 1) {
                named.add(meant.get(0));
            } else if (meant.isEmpty() && isGrowing) {
                notes.add("has no values of " + name + " yet");
            } else {
                throw new InvalidInputException(file.path() + " has no scalar '" + name + "'; "
                        + (names.isEmpty()
                                ? "it has only the loss, so leave out --scalars"
                                : "give --scalars some of " + LogNames.listed(meant.isEmpty() ? names : meant)));
            }
        }
        return named;
    }

    /** A run's {@code loss} is its curve, for which the user has chosen something else. */
    private static String renamed(Set<String> names, List<String> notes) {
        if (names.contains(OTHER_LOSS)) {
            throw new InvalidInputException("its name is kept for the loss curve");
        }
        notes.add("took loss as " + OTHER_LOSS + ", since it is not the loss curve");
        return OTHER_LOSS;
    }
}
