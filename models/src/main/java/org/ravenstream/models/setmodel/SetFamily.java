package org.ravenstream.models.setmodel;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.optimisers.Optimiser;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.probe.Probe;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** The set model: autoregressive over what is left of a matrix once the arrangement of its objects is taken out. */
public final class SetFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 64, 4, 2048);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 2, 1, 48);

    private static final Preset PRESET = Preset.DEFAULTS
            .with(TrainingSettings.STEPS, 3000)
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.RATE, 0.01)
            .with(TrainingSettings.MUON_RATE, 0.02)
            .with(TrainingSettings.WARMUP_STEPS, 30)
            .with(TrainingSettings.DECAY_SHARE, 0.6)
            .with(TrainingSettings.BETA2, 0.98)
            .with(TrainingSettings.CLIP_NORM, 100)
            .with(TrainingSettings.AVERAGE_DECAY, 0.999)
            .with(TrainingSettings.AVERAGE_WARMUP, true)
            .with(EvaluationSettings.WEIGHTS, "averaged")
            .with(EvaluationSettings.FIRST_CHECKPOINT, 50)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 400)
            .with(EvaluationSettings.SHARD_SIZE, 512)
            .with(EvaluationSettings.SAMPLES, 1024)
            .with(EvaluationSettings.FINAL_SAMPLES, 4096)
            .with(EvaluationSettings.PUZZLES, 2000)
            .with(Probe.QUICK);

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH);
    }

    @Override
    public Map<String, Preset> presets() {
        return Map.of("set-model", PRESET);
    }

    @Override
    public Model create(Settings settings) {
        SetNetwork network = new SetNetwork(settings.get(WIDTH), settings.get(DEPTH), Condition.labelCount(settings));
        Optimiser optimiser = Optimisers.of(network.parameters(), network.hiddenMatrices(), settings);
        Ancestral solver = new Ancestral(network);
        SetLoss loss = new SetLoss(network);
        Probe probe = new Probe(loss, network.layers(), Optional.empty());
        return new Model(
                network.parameters(), loss, optimiser, List.of(solver.generating(), solver.completing(), probe));
    }
}
