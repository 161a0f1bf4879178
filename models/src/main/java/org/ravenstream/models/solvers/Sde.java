package org.ravenstream.models.solvers;

import java.util.function.DoubleUnaryOperator;

/**
 * Euler–Maruyama on the straight path (Ma et al. 2024).
 *
 * <pre>dx = (v + w · s) dt + √(2w) dW, with the score s = −ε̂ / (1 − t)</pre>
 *
 * @param steps calls of the denoiser; the last makes a long step with no noise, since the score is infinite at 1
 * @param w the diffusion coefficient at a time
 * @param start the time at which the points are pure noise
 */
public record Sde(int steps, DoubleUnaryOperator w, double start) implements Generation {
    private static final double LAST_STEP = 0.04;

    @Override
    public Points draw(Denoiser denoiser, Noise noise) {
        Points x = noise.draw();
        double t = start;
        for (int i = 1; i < steps; i++) {
            double dt = (1 - LAST_STEP - start) / (steps - 1);
            x = x.plus(dt, drift(denoiser, x, t)).plus(Math.sqrt(2 * w.applyAsDouble(t) * dt), noise.draw());
            t += dt;
        }
        return x.plus(1 - t, drift(denoiser, x, t));
    }

    private Points drift(Denoiser denoiser, Points x, double t) {
        Estimate estimate = denoiser.estimate(x, Level.onLine(t));
        return estimate.velocity().plus(-w.applyAsDouble(t) / (1 - t), estimate.noise());
    }
}
