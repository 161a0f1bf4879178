package org.ravenstream.puzzles.iraven;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What only a dataset's test puzzles show. These are the kinds of PGM's regimes, on I-RAVEN's attributes. */
public enum Unseen {
    NOTHING(Trait.LAYOUT, Law.CONSTANT),
    /** Interpolation: the greys 1, 3, 5 and 7, after 0, 2, 4, 6 and 8. */
    ODD_COLOURS(Trait.COLOUR, Law.ARITHMETIC),
    /** Extrapolation: the greys 5 to 9, after 0 to 4. */
    DARK_COLOURS(Trait.COLOUR, Law.ARITHMETIC),
    TYPE_PROGRESSION(Trait.TYPE, Law.PROGRESSION),
    TYPE_DISTRIBUTE_THREE(Trait.TYPE, Law.DISTRIBUTE_THREE),
    SIZE_PROGRESSION(Trait.SIZE, Law.PROGRESSION),
    SIZE_ARITHMETIC(Trait.SIZE, Law.ARITHMETIC),
    SIZE_DISTRIBUTE_THREE(Trait.SIZE, Law.DISTRIBUTE_THREE),
    COLOUR_PROGRESSION(Trait.COLOUR, Law.PROGRESSION),
    COLOUR_ARITHMETIC(Trait.COLOUR, Law.ARITHMETIC),
    COLOUR_DISTRIBUTE_THREE(Trait.COLOUR, Law.DISTRIBUTE_THREE);

    private final Trait trait;
    private final Law law;

    /** The rule that training lacks. No sum fits in the unseen colours, so with those every split lacks it. */
    Unseen(Trait trait, Law law) {
        this.trait = trait;
        this.law = law;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean allowsColour(int colour, boolean isTest) {
        return switch (this) {
            case ODD_COLOURS -> colour < Shape.COLOURS - 1 && colour % 2 == (isTest ? 1 : 0);
            case DARK_COLOURS -> (colour >= Shape.COLOURS / 2) == isTest;
            default -> true;
        };
    }

    /** A test puzzle's candidates must differ in what is unseen, or it could be answered without it. */
    boolean allows(SymbolicPuzzle puzzle, boolean isTest) {
        if (this == NOTHING) {
            return true;
        }
        boolean isOfColours = this == ODD_COLOURS || this == DARK_COLOURS;
        List<ComponentRule> onTrait =
                puzzle.rules().stream().filter(rule -> rule.trait() == trait).toList();
        if ((isOfColours || !isTest) && onTrait.stream().anyMatch(rule -> rule.law() == law)) {
            return false;
        }
        return !isTest
                || onTrait.stream()
                        .filter(rule -> isOfColours || rule.law() == law)
                        .anyMatch(rule -> candidatesDiffer(puzzle, rule));
    }

    private static boolean candidatesDiffer(SymbolicPuzzle puzzle, ComponentRule rule) {
        return puzzle.candidates().stream()
                        .map(panel -> panel.stream()
                                .filter(shape -> shape.component() == rule.component())
                                .map(shape -> shape.get(rule.trait()))
                                .collect(Collectors.toSet()))
                        .distinct()
                        .count()
                > 1;
    }
}
