package org.ravenstream.exchange.importing;

import com.google.common.base.Ascii;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What the names of a training log's columns and tags mean, whatever their letter case and punctuation. */
final class LogNames {
    /** From the surest: a step may count within an epoch, and W&B's _step counts the calls that logged. */
    private static final List<Predicate<String>> STEPS = List.of(
            name -> plain(name).endsWith("globalstep"),
            name -> !name.startsWith("_") && plain(name).matches("(train)?steps?|iteration|iter|it"),
            "_step"::equals);

    /** From the surest. Lightning logs a loss for each step, and its mean for each epoch. */
    private static final List<Predicate<String>> LOSSES = List.of(
            name -> plain(name).equals("loss"),
            name -> plain(name).matches("train(ing)?loss|losstrain"),
            name -> plain(name).matches("(train(ing)?)?lossstep"),
            name -> plain(name).contains("loss") && !isValidation(name) && !name.matches(".*__(MIN|MAX)"));

    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern VALIDATION = Pattern.compile(
            "(?i)(val|valid|validation|eval|evaluation|test|testing|dev)(loss)?|loss(val|valid|validation|test)");

    private static final int LONGEST_LIST = 200;

    private LogNames() {}

    /** The names that are the likeliest to be the step's. */
    static List<String> steps(List<String> names) {
        return surest(names, STEPS);
    }

    /** The names that are the likeliest to be the training loss's. */
    static List<String> losses(List<String> names) {
        return surest(names, LOSSES);
    }

    static boolean isValidation(String name) {
        return WORD_BREAK.splitAsStream(name).anyMatch(VALIDATION.asMatchPredicate());
    }

    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** For a message. */
    static String listed(Collection<String> names) {
        return Ascii.truncate(String.join(", ", names), LONGEST_LIST, "...").replaceAll("\\p{Cc}", "?");
    }

    /** The same, with their number if not all are shown. */
    static String counted(Collection<String> names) {
        boolean isCut = String.join(", ", names).length() > LONGEST_LIST;
        return listed(names) + (isCut ? " (" + names.size() + " in all)" : "");
    }

    private static List<String> surest(List<String> names, List<Predicate<String>> kinds) {
        return kinds.stream()
                .map(kind -> names.stream().filter(kind).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
