package org.ravenstream.models.edm;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.models.diffusion.Completers;
import org.ravenstream.models.diffusion.Generators;
import org.ravenstream.models.diffusion.GridRepresentation;
import org.ravenstream.models.diffusion.NetworkDenoiser;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.probe.Probe;
import org.ravenstream.models.probe.Representation;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.InvalidInputException;

/** The UNet with the preconditioning and loss of Karras et al. (2022): the paper's three sizes, and one for a CPU. */
public final class EdmFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 64, 8, 512);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 1, 1, 8);
    private static final Setting<Double> DROPOUT = Setting.decimal("dropout", 0.13, 0, 0.9);
    private static final Setting<Resampling> RESAMPLING = Setting.choice("resampling", Resampling.class);
    private static final Setting<Double> SIGMA_DATA = Setting.decimal("sigma.data", 0.5, 0.01, 10);
    private static final Setting<Double> LOG_SIGMA_MEAN = Setting.decimal("sigma.log-mean", -1.2, -10, 10);
    private static final Setting<Double> LOG_SIGMA_DEVIATION = Setting.decimal("sigma.log-deviation", 1.2, 0.01, 10);
    private static final Setting<Double> PROBE_SIGMA = Setting.decimal("time", 0.3, 0.002, 80);

    private static final Preset PUBLISHED = Preset.PUBLISHED
            .with(TrainingSettings.RATE, 2e-4)
            .with(TrainingSettings.WARMUP_STEPS, 5000)
            .with(TrainingSettings.AVERAGE_HALF_LIFE, 500_000)
            .with(EvaluationSettings.WEIGHTS, "averaged")
            .with(EvaluationSettings.GENERATE_SOLVER, "heun")
            .with(EvaluationSettings.COMPLETE_SOLVER, "repaint")
            .with(Completers.REPAINT_BY_HEUN)
            .with(PROBE_SIGMA, "0.002,0.01,0.035,0.1,0.2,0.3,0.6,0.8,1,1.3,2.5,4.6,13.7,40,80");

    private static final Preset TINY = Preset.TINY
            .with(Generators.QUICK)
            .with(Completers.QUICK)
            .with(Probe.QUICK)
            // So rough a network leaves deterministic solvers with many malformed objects.
            .with(EvaluationSettings.GENERATE_SOLVER, "ddpm")
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.RATE, 0.004)
            .with(TrainingSettings.MUON_RATE, 0.015)
            .with(SIGMA_DATA, 1)
            .with(LOG_SIGMA_MEAN, -0.5)
            .with(LOG_SIGMA_DEVIATION, 1)
            .with(WIDTH, 16)
            .with(DROPOUT, 0)
            .with(RESAMPLING, "aligned");

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH, DROPOUT, RESAMPLING, SIGMA_DATA, LOG_SIGMA_MEAN, LOG_SIGMA_DEVIATION);
    }

    @Override
    public Map<String, Preset> presets() {
        return ImmutableMap.of(
                "edm-tiny",
                TINY,
                "edm-x1",
                PUBLISHED,
                "edm-x2",
                PUBLISHED.with(WIDTH, 128).with(DEPTH, 2),
                "edm-x3",
                PUBLISHED.with(WIDTH, 192).with(DEPTH, 3));
    }

    @Override
    public Model create(Settings settings) {
        int width = settings.get(WIDTH);
        if (width != 8 && width != 16 && width % 32 != 0) {
            throw new InvalidInputException(
                    "a width of " + width + " does not divide into the norms' groups; give 8, 16 or a multiple of 32");
        }
        UNet network = new UNet(
                width,
                settings.get(DEPTH),
                settings.get(RESAMPLING),
                settings.get(DROPOUT),
                Condition.labelCount(settings));
        Preconditioning preconditioning = new Preconditioning(settings.get(SIGMA_DATA));
        NetworkDenoiser denoiser = new NetworkDenoiser(network, preconditioning::at);
        Representation representation = new GridRepresentation(network, preconditioning::cIn, Preconditioning::cNoise);
        Probe probe = new Probe(representation, network.layers(), Optional.of(PROBE_SIGMA));
        return new Model(
                network.parameters(),
                new EdmLoss(network, preconditioning, settings.get(LOG_SIGMA_MEAN), settings.get(LOG_SIGMA_DEVIATION)),
                Optimisers.of(network.parameters(), network.hiddenMatrices(), settings),
                ImmutableList.copyOf(
                        Iterables.concat(Generators.ofAny(denoiser), Completers.of(denoiser), List.of(probe))));
    }
}
