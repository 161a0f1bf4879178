package org.ravenstream.models.dit;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.models.diffusion.Completers;
import org.ravenstream.models.diffusion.Generators;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.NetworkDenoiser;
import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.solvers.Level;

/** SiT (Ma et al. 2024): DiT's network, predicting the velocity on a straight path from noise at 0 to data at 1. */
public final class SitFamily implements ModelFamily {
    private static final Setting<Double> PROBE_TIME = Setting.decimal("time", 0.9, 0, 1);

    /** A token for each panel, which lets a CPU begin to learn rules where a panel has one object. */
    private static final Preset PANELS = Transformers.TINY
            .with(Transformers.PATCH, 3)
            .with(Transformers.WIDTH, 64)
            .with(Transformers.HEADS, 4)
            .with(TrainingSettings.STEPS, 24_000)
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.RATE, 0.004)
            .with(TrainingSettings.MUON_RATE, 0.01)
            .with(EvaluationSettings.FIRST_CHECKPOINT, 1000)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 4000)
            .with(EvaluationSettings.GENERATE_SOLVER, "ddpm");

    @Override
    public List<Setting<?>> settings() {
        return List.of(Transformers.WIDTH, Transformers.DEPTH, Transformers.HEADS, Transformers.PATCH);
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
        GridNetwork velocity =
                (x, t) -> new GridNetwork.Output(network.predict(x, t).prediction(), Optional.empty());
        NetworkDenoiser denoiser = new NetworkDenoiser(velocity, SitFamily::predictingVelocity);
        return new Model(
                        network.parameters(),
                        new FlowLoss(velocity),
                        Optimisers.of(network.parameters(), network.hiddenMatrices(), settings),
                        Stream.of(Generators.ofFlow(denoiser), Generators.ofAny(denoiser), Completers.of(denoiser))
                                .flatMap(List::stream)
                                .toList())
                .and(Transformers.probe(network, PROBE_TIME));
    }

    static Parameterisation.Coefficients predictingVelocity(Level level) {
        double scale = 1 / (level.signal() + level.noise());
        double t = level.signal() * scale;
        return new Parameterisation.Coefficients(
                scale, t, new Parameterisation.Blend(scale, 1 - t), new Parameterisation.Blend(scale, -t));
    }
}
