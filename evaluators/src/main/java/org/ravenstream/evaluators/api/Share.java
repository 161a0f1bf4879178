package org.ravenstream.evaluators.api;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * How many of some items qualify.
 *
 * @param trials how many independent matrices or puzzles the items come from. The interval rests on this, since the
 *     rows of a matrix and the answers to a puzzle are not independent.
 */
public record Share(long count, long total, long trials) {
    public Share {
        checkArgument(
                count >= 0 && count <= total && trials >= 0 && trials <= total,
                "%s of %s in %s trials is no share; use Tally.addNumber for a mean",
                count,
                total,
                trials);
        checkArgument(trials > 0 || total == 0, "a share of %s items needs at least one trial", total);
    }

    /** A share of items that are each a trial. */
    public static Share of(long count, long total) {
        return new Share(count, total, total);
    }

    public Share plus(Share other) {
        return new Share(count + other.count, total + other.total, trials + other.trials);
    }
}
