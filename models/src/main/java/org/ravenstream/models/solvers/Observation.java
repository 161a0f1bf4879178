package org.ravenstream.models.solvers;

/**
 * What is known of each point.
 *
 * @param y the values, which mean nothing where they are hidden
 * @param mask 1 where a coordinate is shown, and 0 where it is hidden
 */
public record Observation(Points y, Points mask) {
    /** The shown coordinates from the first, and the hidden ones from the second. */
    Points merge(Points shown, Points hidden) {
        return hidden.plus(mask.times(shown.minus(hidden)));
    }

    Points imposeOn(Points x) {
        return merge(y, x);
    }

    /** ‖M ⊙ (y − x)‖² for each point. */
    Points misfit(Points x) {
        return mask.times(y.minus(x)).squaredLengths();
    }
}
