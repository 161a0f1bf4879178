package org.ravenstream.models.solvers;

/**
 * RePaint (Lugmayr et al. 2022) without its resampling loops: at each level, what is shown is noised and put back.
 *
 * <pre>xₜ ← M ⊙ (√ᾱₜ · y + √(1 − ᾱₜ) · ε) + (1 − M) ⊙ xₜ</pre>
 */
public record RePaint(Stepper stepper, Clip clip) implements Inpainting {
    @Override
    public Points complete(Denoiser.Differentiable denoiser, Observation observation, Noise noise) {
        return observation.imposeOn(stepper.descend(
                denoiser.correcting(clip::apply),
                noise,
                (x, level) -> observation.merge(level.mix(observation.y(), noise.draw()), x)));
    }
}
