package org.ravenstream.models.solvers;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The Twisted Diffusion Sampler (Wu et al. 2023): sequential Monte Carlo over DDPM's chain, with proposals pulled
 * towards the observation. Each run of {@code particles} points is one puzzle, and all puzzles move together.
 *
 * <pre>
 * twist     ℓ(x) = −‖M ⊙ (y − x̂₀(x))‖² / 2ρ,  where ρ = ζτ² / (ζ + τ²) and ζ = (1 − ᾱ) / ᾱ
 * proposal  x′ ~ N(μ(x̃₀, x), Σ),  where x̃₀ = x̂₀ + (1 − ᾱ) / √ᾱ · ∇ℓ(x)
 * weight    ln w = ln N(x′; μ(x̂₀, x), Σ) − ln N(x′; μ(x̃₀, x), Σ) + ℓ(x′) − ℓ(x)
 * </pre>
 *
 * @param dataVariance τ², which sets how sharp the twist is at each level
 */
public record TwistedSampler(int steps, int particles, double dataVariance, Clip clip) implements Inpainting {
    /** Particles at one level, with what the denoiser said of them. */
    private record Swarm(Points x, Points clean, Points spread, Points twistGradient, Points logTwist) {
        Swarm select(int[] ancestors) {
            return new Swarm(
                    x.select(ancestors),
                    clean.select(ancestors),
                    spread.select(ancestors),
                    twistGradient.select(ancestors),
                    logTwist.select(ancestors));
        }
    }

    @Override
    public Points complete(Denoiser.Differentiable denoiser, Observation observation, Noise noise) {
        List<Level> levels = new Ddpm(steps).levels();
        Swarm swarm = evaluate(denoiser, noise.draw(), levels.get(0), observation);
        swarm = swarm.select(resample(swarm.logTwist(), noise));
        for (int k = 1; k < steps; k++) {
            Level level = levels.get(k - 1);
            Ddpm.Transition transition = new Ddpm.Transition(level, levels.get(k));
            Points x0Tilde = clip.apply(swarm.clean().plus(level.noise() * level.sigma(), swarm.twistGradient()));
            Points deviation = transition.deviation(swarm.spread());
            Points z = noise.draw();
            Points xPrime = transition.mean(x0Tilde, swarm.x()).plus(deviation.times(z));
            Swarm moved = evaluate(denoiser, xPrime, levels.get(k), observation);

            // The model's step and the proposal are Gaussians of one variance, so only their exponents differ.
            Points zOfModel =
                    xPrime.minus(transition.mean(swarm.clean(), swarm.x())).over(deviation);
            Points logRatio =
                    z.squaredLengths().minus(zOfModel.squaredLengths()).times(0.5);
            Points logW = logRatio.plus(moved.logTwist()).minus(swarm.logTwist());
            swarm = moved.select(resample(logW, noise));
        }
        return observation.imposeOn(swarm.clean());
    }

    private Swarm evaluate(Denoiser.Differentiable denoiser, Points x, Level level, Observation observation) {
        double zeta = level.sigma() * level.sigma();
        double rho = zeta * dataVariance / (zeta + dataVariance);
        Denoiser.Differentiable.Guided guided = denoiser.guide(x, level, observation);
        Points clean = guided.estimate().clean();
        return new Swarm(
                x,
                clean,
                guided.estimate().spread(),
                guided.pull().times(1 / rho),
                observation.misfit(clean).times(-0.5 / rho));
    }

    /** Systematic resampling within each puzzle. It returns each new particle's ancestor. */
    private int[] resample(Points logWeights, Noise noise) {
        double[] logs = logWeights.toArray();
        int[] ancestors = new int[logs.length];
        for (int first = 0; first < logs.length; first += particles) {
            double[] own = Arrays.copyOfRange(logs, first, first + particles);
            double largest = Doubles.max(own);
            double[] weights =
                    DoubleStream.of(own).map(log -> Math.exp(log - largest)).toArray();
            double spacing = DoubleStream.of(weights).sum() / particles;
            double offset = noise.streams().get(first).nextDouble();
            int ancestor = 0;
            double cumulative = weights[0];
            for (int i = 0; i < particles; i++) {
                while (cumulative < (offset + i) * spacing && ancestor < particles - 1) {
                    cumulative += weights[++ancestor];
                }
                ancestors[first + i] = first + ancestor;
            }
        }
        return ancestors;
    }
}
