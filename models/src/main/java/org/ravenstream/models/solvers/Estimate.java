package org.ravenstream.models.solvers;

/**
 * What a denoiser makes of noised points.
 *
 * @param clean x̂₀
 * @param noise ε̂
 * @param spread φ, which places a reverse step's log variance between its lower bound, at 0, and its upper, at 1
 */
public record Estimate(Points clean, Points noise, Points spread) {
    /** The estimate for x with another x̂₀, and the noise that goes with it. */
    Estimate withClean(Points other, Points x, Level level) {
        return new Estimate(other, x.plus(-level.signal(), other).times(1 / level.noise()), spread);
    }

    /** dx/dt on the straight path. */
    Points velocity() {
        return clean.minus(noise);
    }
}
