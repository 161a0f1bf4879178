package org.ravenstream.models.settings;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * A named, range-checked option of a run.
 *
 * @param key its name after {@code --set}
 * @param fallback its default, as a user would write it
 * @param parser reads text, and throws {@link InvalidInputException} if the value is not allowed
 * @param formatter writes the one spelling of a value that runs record and compare
 * @param isList whether one value has several items
 */
@API(status = API.Status.STABLE)
public record Setting<T>(
        String key, String fallback, Function<String, T> parser, Function<T, String> formatter, boolean isList) {
    private static final Splitter ITEMS = Splitter.on(CharMatcher.anyOf(", ")).omitEmptyStrings();

    @API(status = API.Status.INTERNAL)
    public Setting(String key, String fallback, Function<String, T> parser, Function<T, String> formatter) {
        this(key, fallback, parser, formatter, false);
    }

    /** A whole number from {@code min} to {@code max}, both allowed. */
    public static Setting<Integer> integer(String key, int fallback, int min, int max) {
        return new Setting<>(key, String.valueOf(fallback), text -> (int) parseWhole(text, min, max), String::valueOf);
    }

    @API(status = API.Status.INTERNAL)
    public static Setting<Long> seed(String key) {
        return new Setting<>(key, "0", text -> parseWhole(text, 0, Long.MAX_VALUE), String::valueOf);
    }

    /** A number from {@code min} to {@code max}, both allowed. */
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
        return choice(key, List.of(words), Function.identity());
    }

    /** One of some values, by its word in any letter case. The first is the default. */
    public static <T> Setting<T> choice(String key, List<T> values, Function<T, String> word) {
        return new Setting<>(
                key,
                word.apply(values.get(0)),
                text -> values.stream()
                        .filter(value -> word.apply(value).equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> new InvalidInputException("'" + text + "' is not allowed; give "
                                + values.stream().map(word).collect(joining(" or ")))),
                word);
    }

    /** One of an enum's constants, by its name in small letters. The first is the default. */
    @API(status = API.Status.INTERNAL)
    public static <E extends Enum<E>> Setting<E> choice(String key, Class<E> type) {
        return choice(
                key, List.of(type.getEnumConstants()), value -> value.name().toLowerCase(Locale.ROOT));
    }

    /** This setting with another default, written as a user would write it. */
    public Setting<T> withDefault(Object value) {
        return new Setting<>(key, value.toString(), parser, formatter, isList);
    }

    @API(status = API.Status.INTERNAL)
    public T defaultValue() {
        return parser.apply(fallback);
    }

    @API(status = API.Status.INTERNAL)
    public Setting<T> withKey(String other) {
        return new Setting<>(other, fallback, parser, formatter, isList);
    }

    /** Some values of this setting, with commas between them. Repeats count once. */
    @API(status = API.Status.INTERNAL)
    public Setting<List<T>> list(int most) {
        Function<String, List<T>> items = text -> {
            List<T> values = ITEMS.splitToStream(text).map(parser).distinct().toList();
            if (values.isEmpty() || values.size() > most) {
                throw new InvalidInputException("this has " + values.size() + " values; give 1 to " + most);
            }
            return values;
        };
        return new Setting<>(
                key, fallback, items, values -> values.stream().map(formatter).collect(joining(",")), true);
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
