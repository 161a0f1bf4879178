package org.ravenstream.exchange.importing;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.InvalidInputException;

/** Which scalars a run takes. Every command holds all their points in memory, at 16 bytes each. */
public final class ScalarLimits {
    static final int MAX_NAMES = 1000;
    static final int MAX_POINTS_IN_ALL = 50_000_000;

    private static final int MAX_NAME_LENGTH = 200;

    /** What a terminal would obey, or UTF-8 or SVG cannot hold. */
    private static final Pattern NOT_TEXT = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private ScalarLimits() {}

    /** Checks all that does not depend on the run. */
    public static void check(String name, List<LossFile.Point> points) {
        if (name.isBlank()) {
            throw new InvalidInputException("a scalar's name is blank; give it one");
        }
        if (name.codePointCount(0, name.length()) > MAX_NAME_LENGTH) {
            throw refusal(name, "has a name of over " + MAX_NAME_LENGTH + " characters; shorten it");
        }
        if (NOT_TEXT.matcher(name).find()) {
            throw refusal(name, "has a control character or a broken one in its name; rename it");
        }
        if (points.size() > LossFile.MAX_POINTS) {
            throw tooLong(name);
        }
        long previous = -1;
        for (LossFile.Point point : points) {
            if (point.step() <= previous) {
                throw refusal(name, "has the step " + point.step() + " out of order; give steps that rise from 0");
            }
            previous = point.step();
        }
    }

    /** Checks how many points each of a run's scalars would have. */
    static void checkSizes(String run, Map<String, Integer> sizes) {
        if (sizes.size() > MAX_NAMES) {
            throw new InvalidInputException("'" + run + "' would have over " + MAX_NAMES + " scalars; log fewer");
        }
        sizes.forEach((name, size) -> {
            if (size > LossFile.MAX_POINTS) {
                throw tooLong(name);
            }
        });
        if (sizes.values().stream().mapToLong(size -> size).sum() > MAX_POINTS_IN_ALL) {
            throw new InvalidInputException("the scalars of '" + run + "' would have over " + MAX_POINTS_IN_ALL
                    + " points in all; log fewer, or less often");
        }
    }

    private static InvalidInputException tooLong(String name) {
        return refusal(name, "has over " + LossFile.MAX_POINTS + " points; log it less often");
    }

    private static InvalidInputException refusal(String name, String cause) {
        return new InvalidInputException(
                "the scalar '" + Ascii.truncate(NOT_TEXT.matcher(name).replaceAll("?"), 60, "...") + "' " + cause);
    }
}
