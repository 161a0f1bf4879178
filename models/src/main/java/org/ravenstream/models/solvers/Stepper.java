package org.ravenstream.models.solvers;

import java.util.List;
import java.util.function.BiFunction;

/** A solver that descends through fixed levels, so that inpainting can step in between them. */
public interface Stepper extends Generation {
    /** From the noisiest to {@link Level#CLEAN}. */
    List<Level> levels();

    /** The points at the first level. */
    default Points start(Noise noise) {
        return noise.draw();
    }

    Points step(Denoiser denoiser, Points x, Level from, Level to, Noise noise);

    @Override
    default Points draw(Denoiser denoiser, Noise noise) {
        return descend(denoiser, noise, (x, level) -> x);
    }

    /** Draws, passing the points through {@code beforeStep} at each level but the last. */
    default Points descend(Denoiser denoiser, Noise noise, BiFunction<Points, Level, Points> beforeStep) {
        List<Level> levels = levels();
        Points x = start(noise);
        for (int i = 0; i + 1 < levels.size(); i++) {
            x = step(denoiser, beforeStep.apply(x, levels.get(i)), levels.get(i), levels.get(i + 1), noise);
        }
        return x;
    }
}
