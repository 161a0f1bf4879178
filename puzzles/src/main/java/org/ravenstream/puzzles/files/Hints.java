package org.ravenstream.puzzles.files;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.puzzles.matrix.Layout;

/**
 * What a user says to settle a file that could be read in several ways. A hint that a file does not need is ignored.
 *
 * @param keys the names of the arrays that are meant
 * @param values what its numbers stand for, where they do not show it
 * @param keepsZeros whether matrices that are all zeros are meant, rather than not yet written
 * @param valuesFlag how the user gives the values
 */
public record Hints(
        List<String> keys, Optional<Layout> layout, Optional<Values> values, boolean keepsZeros, String valuesFlag) {
    public static final Hints NONE = new Hints(List.of(), Optional.empty(), Optional.empty());

    public Hints(List<String> keys, Optional<Layout> layout, Optional<Values> values) {
        this(keys, layout, values, false, "--values");
    }

    /** For an array that a program hands over whole, with the labels that it gives. */
    public static Hints ofArray(Optional<String> layout, Optional<String> values) {
        return new Hints(
                List.of(),
                layout.map(label -> labelled("--layout", label, List.of(Layout.values()), Layout::label)),
                values.map(label -> labelled(
                        "--values",
                        label.replace("normalized", "normalised"),
                        List.of(Values.values()),
                        scale -> scale.name().toLowerCase(Locale.ROOT))),
                true,
                "--values");
    }

    private static <T> T labelled(String flag, String given, List<T> known, Function<T, String> label) {
        return known.stream()
                .filter(one -> label.apply(one).equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(flag + ": '" + given + "' is not known; "
                        + Suggestions.cure(given, Lists.transform(known, label::apply))));
    }

    /** The scale of a file's numbers. */
    public enum Values {
        /** From -1 to 9. */
        RAW,
        /** As the diffusion models see them. */
        NORMALISED,
        /** From 0 to 10, as tokens. */
        SHIFTED
    }
}
