package org.ravenstream.models.solvers;

/** x ← x + v(x, t)·Δt, in even steps along the straight path. First order. */
public record Euler(int steps) implements Generation {
    @Override
    public Points draw(Denoiser denoiser, Noise noise) {
        Points x = noise.draw();
        for (int i = 0; i < steps; i++) {
            x = x.plus(
                    1.0 / steps,
                    denoiser.estimate(x, Level.onLine((double) i / steps)).velocity());
        }
        return x;
    }
}
