package org.ravenstream.models.dit;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.ravenstream.models.diffusion.Generators;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.NetworkDenoiser;
import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.tensor.Tensor;

/** SiT (Ma et al. 2024): DiT's network, predicting the velocity on a straight path from noise at 0 to data at 1. */
public final class SitFamily implements ModelFamily {
    private static final Setting<Double> PROBE_TIME = Setting.decimal("time", 0.9, 0, 1);

    private static final Setting<String> PREDICTION = Setting.choice("prediction", "velocity", "data");
    private static final Setting<String> TIMES = Setting.choice("time.distribution", "uniform", "logit-normal");
    private static final Setting<Double> LOGIT_MEAN = Setting.decimal("time.logit-mean", 1, -10, 10);
    private static final Setting<Double> LOGIT_DEVIATION = Setting.decimal("time.logit-deviation", 0.6, 0.01, 10);

    /** Keeps the velocity finite at the end of the path. */
    private static final double LEAST_TIME_LEFT = 0.05;

    /** A token for each panel, and training at the noise that decides a rule, for a CPU and panels of one object. */
    private static final Preset PANELS = Transformers.TINY
            .with(Transformers.PATCH, 3)
            .with(Transformers.DEPTH, 6)
            .with(Transformers.HEADS, 4)
            .with(PREDICTION, "data")
            .with(TIMES, "logit-normal")
            .with(TrainingSettings.STEPS, 8000)
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.RATE, 0.004)
            .with(TrainingSettings.MUON_RATE, 0.025)
            .with(EvaluationSettings.FIRST_CHECKPOINT, 125)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 2000)
            .with(EvaluationSettings.GENERATE_SOLVER, "ddpm");

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                Transformers.WIDTH,
                Transformers.DEPTH,
                Transformers.HEADS,
                Transformers.PATCH,
                PREDICTION,
                TIMES,
                LOGIT_MEAN,
                LOGIT_DEVIATION);
    }

    @Override
    public Map<String, Preset> presets() {
        Preset published = Preset.DEFAULTS
                .with(EvaluationSettings.WEIGHTS, "averaged")
                .with(PROBE_TIME, "0,0.1,0.3,0.5,0.7,0.8,0.9,0.95,1");
        return ImmutableMap.of(
                "sit-tiny", Transformers.TINY.with(EvaluationSettings.GENERATE_SOLVER, "euler"),
                "sit-panels", PANELS,
                "sit-s1", Transformers.SMALL.with(published),
                "sit-b1", Transformers.BASE.with(published));
    }

    @Override
    public Model create(Settings settings) {
        Dit network = Transformers.network(settings);
        // The channels for the variance exist, but nothing trains them.
        boolean predictsData = settings.get(PREDICTION).equals("data");
        GridNetwork velocity = (x, t) -> {
            Tensor output = network.predict(x, t).prediction();
            return new GridNetwork.Output(predictsData ? velocityTowards(output, x, t) : output, Optional.empty());
        };
        NetworkDenoiser denoiser = new NetworkDenoiser(velocity, SitFamily::predictingVelocity);
        FlowLoss loss = new FlowLoss(velocity, times(settings));
        return Transformers.model(network, loss, denoiser, Generators.ofFlow(denoiser), PROBE_TIME, settings);
    }

    /** v = (x̂₀ − x) / (1 − t). A network that predicts x̂₀ need not carry the noise, so it can be narrow (Li and He 2025). */
    static Tensor velocityTowards(Tensor clean, Tensor x, Tensor t) {
        return clean.minus(x).over(t.oneMinus().atLeast(LEAST_TIME_LEFT).reshape(-1, 1, 1, 1)); // t as (B, 1, 1, 1)
    }

    /** Uniform, or with a normal logit (Esser et al. 2024), which is the log of the signal over the noise. */
    static ToDoubleFunction<RandomGenerator> times(Settings settings) {
        double mean = settings.get(LOGIT_MEAN);
        double deviation = settings.get(LOGIT_DEVIATION);
        return settings.get(TIMES).equals("uniform")
                ? RandomGenerator::nextDouble
                : random -> 1 / (1 + Math.exp(-mean - deviation * random.nextGaussian()));
    }

    static Parameterisation.Coefficients predictingVelocity(Level level) {
        double scale = 1 / (level.signal() + level.noise());
        double t = level.signal() * scale;
        return new Parameterisation.Coefficients(
                scale, t, new Parameterisation.Blend(scale, 1 - t), new Parameterisation.Blend(scale, -t));
    }
}
