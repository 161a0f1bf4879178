package org.ravenstream.puzzles.generator;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;

/** Eight-choice puzzles that were imported from a user's files: the dataset's id, and the size of each split. */
public record ImportedSpec(String id, int train, int validation, int test) implements DatasetSpec {
    private static final Pattern TEXT = Pattern.compile("([0-9a-f]{16}):(\\d{1,8})/(\\d{1,8})/(\\d{1,8})");

    /** Reads what {@link #toString} writes. */
    public static ImportedSpec parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new InvalidInputException(
                    "'" + text + "' does not describe imported puzzles; give their name to --dataset");
        }
        return new ImportedSpec(
                parts.group(1),
                Integer.parseInt(parts.group(2)),
                Integer.parseInt(parts.group(3)),
                Integer.parseInt(parts.group(4)));
    }

    @Override
    public Domain domain() {
        return Domain.CHOICES;
    }

    @Override
    public int size(Split split) {
        return switch (split) {
            case TRAIN -> train;
            case VALIDATION -> validation;
            case TEST -> test;
            case CONTROL, PROBE -> 0;
        };
    }

    @Override
    public boolean isGenerated(Split split) {
        return false;
    }

    @Override
    public String toString() {
        return id + ":" + train + "/" + validation + "/" + test;
    }
}
