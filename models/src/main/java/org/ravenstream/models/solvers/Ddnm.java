package org.ravenstream.models.solvers;

/** DDNM (Wang et al. 2023) for a mask: what is shown takes its place in every estimate of the data. */
public record Ddnm(Stepper stepper) implements Inpainting {
    @Override
    public Points complete(Denoiser.Differentiable denoiser, Observation observation, Noise noise) {
        return stepper.draw(denoiser.correcting(observation::imposeOn), noise);
    }
}
