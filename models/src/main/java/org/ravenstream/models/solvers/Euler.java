package org.ravenstream.models.solvers;

/** x ← x + v(x, t)·Δt, in even steps along the straight path (Ma et al. 2024). First order. */
public record Euler(int steps) implements Generation {
    @Override
    public Points draw(Denoiser denoiser, Noise noise) {
        Points x = noise.draw();
        for (int i = 0; i < steps; i++) {
            Points v = denoiser.estimate(x, Level.onLine((double) i / steps)).velocity();
            x = x.plus(1.0 / steps, v);
        }
        return x;
    }
}
