package org.ravenstream.runs.view;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.schemas.events.Figure;

/** How numbers are shown. */
public final class Formats {
    private Formats() {}

    public static String share(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }

    public static String value(Figure figure) {
        boolean whole = figure.getTrials() == null && figure.getValue() == Math.rint(figure.getValue());
        return whole ? String.valueOf((long) figure.getValue()) : share(figure.getValue());
    }

    /** Such as {@code 0.125 of 16}, for a share that may rest on few puzzles. */
    public static String withTrials(Figure figure) {
        return value(figure) + (figure.getTrials() == null ? "" : " of " + Math.round(figure.getTrials()));
    }

    public static String withInterval(Figure figure) {
        return figure.getLow() == null || figure.getHigh() == null
                ? value(figure)
                : value(figure) + " [" + share(figure.getLow()) + ", " + share(figure.getHigh()) + "]";
    }

    /** Such as {@code layer=2 time=25}, by key. */
    public static String pairs(Map<String, String> values) {
        return new TreeMap<>(values).entrySet().stream().map(Object::toString).collect(joining(" "));
    }

    /** Three significant digits, with no exponent. */
    public static String number(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }

    /** Keeps a spreadsheet from running text that starts like a formula. */
    public static String asCsvText(String text) {
        return text.matches("(?s)\\s*[=+\\-@].*") ? "'" + text : text;
    }

    public static String duration(double seconds) {
        Duration time = Duration.ofSeconds(Math.round(seconds));
        if (time.toDays() > 0) {
            return time.toDays() + "d " + time.toHoursPart() + "h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + "h " + time.toMinutesPart() + "m";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
    }

    public static String bytes(long bytes) {
        return bytes < 1_000_000_000
                ? String.format(Locale.ROOT, "%.0f MB", Math.ceil(bytes / 1e6))
                : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }
}
