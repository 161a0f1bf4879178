package org.ravenstream.models.solvers;

import java.util.function.DoubleUnaryOperator;

/**
 * Euler–Maruyama on the straight path (Ma et al. 2024): dx = (u + w · score) dt + √(2w) dW.
 *
 * @param steps calls of the denoiser; the last makes a long step with no noise, since the score is infinite at 1
 * @param diffusion w(t)
 * @param start the time at which the points are pure noise
 */
public record Sde(int steps, DoubleUnaryOperator diffusion, double start) implements Generation {
    private static final double LAST_STEP = 0.04;

    @Override
    public Points draw(Denoiser denoiser, Noise noise) {
        Points x = noise.draw();
        double t = start;
        for (int i = 1; i < steps; i++) {
            double stride = (1 - LAST_STEP - start) / (steps - 1);
            x = x.plus(stride, drift(denoiser, x, t))
                    .plus(Math.sqrt(2 * diffusion.applyAsDouble(t) * stride), noise.draw());
            t += stride;
        }
        return x.plus(1 - t, drift(denoiser, x, t));
    }

    private Points drift(Denoiser denoiser, Points x, double t) {
        Estimate estimate = denoiser.estimate(x, Level.onLine(t));
        return estimate.velocity().plus(-diffusion.applyAsDouble(t) / (1 - t), estimate.noise());
    }
}
