package org.ravenstream.exchange.importing;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as scripts and spreadsheets print them. */
final class LogNumbers {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,40}([.,]\\d{0,40})?|[.,]\\d{1,40})(e[-+]?\\d{1,3})?");

    /** Such as tensor(0.5, device='cuda:0'), from a script that forgot item(). */
    private static final Pattern PRINTED_SCALAR =
            Pattern.compile("(?:tensor|np\\.float\\d+)\\(\\[?([^,)\\]]+)]?(, *\\w+=.*)?\\)");

    private static final Pattern START_OF_ONE = Pattern.compile("[-+.]|[-+]?[\\d.,]+[eE][-+]?|tensor\\([^)]*");

    private LogNumbers() {}

    static Optional<Double> parse(String text) {
        String plain = bare(text);
        if (plain.matches("[-+]?(nan|inf|infinity)")) {
            return Optional.of(
                    plain.endsWith("nan") ? Double.NaN : Double.valueOf(plain.replaceFirst("i.*", "Infinity")));
        }
        return NUMBER.matcher(plain).matches()
                ? Optional.of(Double.valueOf(plain.replace(',', '.')))
                : Optional.empty();
    }

    /** The number's own characters. */
    static String bare(String text) {
        String plain = text.toLowerCase(Locale.ROOT);
        Matcher printed = PRINTED_SCALAR.matcher(plain);
        return printed.matches() ? printed.group(1) : plain;
    }

    static boolean isCutShort(String text) {
        return START_OF_ONE.matcher(text).matches();
    }
}
