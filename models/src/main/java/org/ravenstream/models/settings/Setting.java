package org.ravenstream.models.settings;

import java.math.BigDecimal;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * A named, range-checked option of a run.
 *
 * @param parser reads text, and throws {@link InvalidInputException} if the value is not allowed
 * @param formatter writes the one spelling of a value that runs record and compare
 */
public record Setting<T>(String key, String fallback, Function<String, T> parser, Function<T, String> formatter) {
    public static Setting<Integer> integer(String key, int fallback, int min, int max) {
        return new Setting<>(key, String.valueOf(fallback), text -> (int) parseWhole(text, min, max), String::valueOf);
    }

    public static Setting<Long> seed(String key) {
        return new Setting<>(key, "0", text -> parseWhole(text, 0, Long.MAX_VALUE), String::valueOf);
    }

    public static Setting<Double> decimal(String key, double fallback, double min, double max) {
        return new Setting<>(
                key,
                String.valueOf(fallback),
                text -> parseNumber(text, BigDecimal.valueOf(min), BigDecimal.valueOf(max), "a number")
                        .doubleValue(),
                value -> plain(BigDecimal.valueOf(value)));
    }

    public static Setting<Boolean> flag(String key, boolean fallback) {
        Function<String, String> word = choice(key, "true", "false").parser();
        return new Setting<>(key, String.valueOf(fallback), word.andThen(Boolean::valueOf), String::valueOf);
    }

    /** One of some words, in any letter case. The first is the default. */
    public static Setting<String> choice(String key, String... words) {
        return new Setting<>(
                key,
                words[0],
                text -> Stream.of(words)
                        .filter(text::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new InvalidInputException(
                                "'" + text + "' is not allowed; give " + String.join(" or ", words))),
                Function.identity());
    }

    String canonical(String text) {
        return formatter.apply(parser.apply(text.strip()));
    }

    private static long parseWhole(String text, long min, long max) {
        BigDecimal number = parseNumber(text, BigDecimal.valueOf(min), BigDecimal.valueOf(max), "a whole number");
        if (number.stripTrailingZeros().scale() > 0) {
            throw new InvalidInputException(text + " has a fraction; give a whole number from " + min + " to " + max);
        }
        return number.longValueExact();
    }

    private static BigDecimal parseNumber(String text, BigDecimal min, BigDecimal max, String kind) {
        String cure = "; give " + kind + " from " + plain(min) + " to " + plain(max);
        try {
            BigDecimal number = new BigDecimal(text.replace("_", ""));
            if (number.compareTo(min) < 0 || number.compareTo(max) > 0) {
                throw new InvalidInputException(text + " is out of range" + cure);
            }
            return number;
        } catch (NumberFormatException e) {
            throw new InvalidInputException("'" + text + "' is not a number" + cure);
        }
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
