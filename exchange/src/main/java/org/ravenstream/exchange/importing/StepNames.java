package org.ravenstream.exchange.importing;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a step from the name of a file or folder, where the name leaves no doubt. */
final class StepNames {
    static final String NUMBER = "(?<!\\d)(\\d{1,15})(k(?![a-z]))?(?!\\d)";

    private static final String MARK = "(?:step|iter|iteration|checkpoint|ckpt)";
    private static final Pattern ANY = Pattern.compile(NUMBER, Pattern.CASE_INSENSITIVE);
    private static final Pattern MARKED = Pattern.compile(MARK + "[-_= ]?" + NUMBER, Pattern.CASE_INSENSITIVE);
    private static final Pattern TYPE = Pattern.compile("(?i)(?<![a-z])(b?float|fp|bf|u?int)(8|16|32|64)(?!\\d)");

    /** Numbers that are plainly something else, as in Lightning's epoch=3-step=400-val_loss=0.12-v1. */
    private static final Pattern LABELLED =
            Pattern.compile("(?i)(?<![a-z])(epoch|seed|rank|v|loss|acc)[-_= ]?\\d+(\\.\\d+)?|(?<![a-z])(?!" + MARK
                    + ")[a-z][a-z0-9]*=[-+]?[\\d.]+(e[-+]?\\d+)?");

    /** After a step's digits, these may be more of it: 1.5k, 10_000, 1e5, 1M. */
    private static final Pattern UNCLEAR_END = Pattern.compile("(?i)[._,e]\\d|m(?![a-z])");

    private StepNames() {}

    /** Whether the name calls a number its step. */
    static boolean marksItsStep(String name) {
        return MARKED.matcher(name).find();
    }

    static boolean isOnlyANumber(String name) {
        return ANY.matcher(stemOf(name)).matches();
    }

    /** Whether a name that has a number leaves in doubt what its step is. */
    static boolean isUnclear(String name) {
        String rest = withoutOtherNumbers(name);
        List<MatchResult> numbers = ANY.matcher(rest).results().toList();
        return numbers.size() > 1
                || numbers.stream()
                        .anyMatch(number -> UNCLEAR_END
                                .matcher(rest.substring(number.end()))
                                .lookingAt());
    }

    static Optional<Long> stepIn(String name) {
        return ANY.matcher(withoutOtherNumbers(name)).results().findFirst().map(number -> valueOf(number, 1));
    }

    /** The step whose digits are in a group of {@link #NUMBER}. */
    static long valueOf(MatchResult match, int group) {
        return Long.parseLong(match.group(group)) * (match.group(group + 1) == null ? 1 : 1000);
    }

    /** What the names of one series of files have in common. */
    static String formOf(String name) {
        return ANY.matcher(stemOf(withoutOtherNumbers(name))).replaceAll("");
    }

    private static String withoutOtherNumbers(String name) {
        return LABELLED.matcher(TYPE.matcher(name).replaceAll("")).replaceAll(" ");
    }

    private static String stemOf(String name) {
        return name.replaceFirst("\\.[A-Za-z]\\w*$", "");
    }
}
