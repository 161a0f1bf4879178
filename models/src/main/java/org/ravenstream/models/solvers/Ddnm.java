package org.ravenstream.models.solvers;

/**
 * DDNM (Wang et al. 2023), where the operator A is a mask M: what is shown takes its place in every x̂₀.
 *
 * <pre>x̂₀ ← A†y + (I − A†A) x̂₀ = M ⊙ y + (1 − M) ⊙ x̂₀</pre>
 */
public record Ddnm(Stepper stepper) implements Inpainting {
    @Override
    public Points complete(Denoiser.Differentiable denoiser, Observation observation, Noise noise) {
        return stepper.draw(denoiser.correcting(observation::imposeOn), noise);
    }
}
