package org.ravenstream.dashboard.print;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The size of a printed figure, in points.
 *
 * @param height empty if it is as high as its charts and legend need
 */
public record Size(double width, OptionalDouble height) {
    private static final int MIN_WIDTH = 240;
    private static final int MIN_SIDE = 72;
    private static final int MAX_SIDE = 4000;
    private static final Map<String, Double> POINTS = Map.of("in", 72.0, "cm", 72 / 2.54, "mm", 72 / 25.4, "pt", 1.0);
    private static final String LENGTH = "\\s*(\\d+\\.?\\d*|\\.\\d+)\\s*(in|cm|mm|pt)";
    private static final Pattern SIDES = Pattern.compile(LENGTH + "?\\s*[x×]" + LENGTH + "\\s*");

    public static Size ofWidth(int width) {
        if (width < MIN_WIDTH || width > MAX_SIDE) {
            throw new InvalidInputException(
                    "a width of " + width + " is out of range; give " + MIN_WIDTH + " to " + MAX_SIDE);
        }
        return new Size(width, OptionalDouble.empty());
    }

    /** Reads {@code 3.25x2in}, or {@code 8cmx2in}. */
    public static Size parse(String text) {
        Matcher sides = SIDES.matcher(text.toLowerCase(Locale.ROOT));
        if (!sides.matches()) {
            throw new InvalidInputException("--size: '" + text
                    + "' is not a size; give a width, a height and in, cm, mm or pt, as in 3.25x2in");
        }
        double width = points(sides.group(1), Objects.requireNonNullElse(sides.group(2), sides.group(4)));
        double height = points(sides.group(3), sides.group(4));
        if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
            throw new InvalidInputException("--size: " + text + " is out of range; give sides of " + MIN_SIDE + " to "
                    + MAX_SIDE + "pt, which is 1 to 55in or 2.54 to 141cm");
        }
        return new Size(width, OptionalDouble.of(height));
    }

    private static double points(String number, String unit) {
        return Math.rint(100 * Double.parseDouble(number) * Objects.requireNonNull(POINTS.get(unit))) / 100;
    }
}
