package org.ravenstream.models.setmodel;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.optimisers.Optimiser;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** The set model: autoregressive over what is left of a matrix once the arrangement of its objects is taken out. */
public final class SetFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 64, 4, 2048);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 2, 1, 48);

    private static final Map<Setting<?>, Object> PRESET = Map.ofEntries(
            entry(TrainingSettings.STEPS, 3000),
            entry(TrainingSettings.BATCH, 64),
            entry(TrainingSettings.RATE, 0.01),
            entry(TrainingSettings.MUON_RATE, 0.02),
            entry(TrainingSettings.WARMUP_STEPS, 30),
            entry(TrainingSettings.DECAY_SHARE, 0.6),
            entry(TrainingSettings.BETA2, 0.98),
            entry(TrainingSettings.CLIP_NORM, 100),
            entry(TrainingSettings.AVERAGE_DECAY, 0.999),
            entry(TrainingSettings.AVERAGE_WARMUP, true),
            entry(EvaluationSettings.WEIGHTS, "averaged"),
            entry(EvaluationSettings.FIRST_CHECKPOINT, 50),
            entry(EvaluationSettings.CHECKPOINT_EVERY, 400),
            entry(EvaluationSettings.SHARD_SIZE, 512),
            entry(EvaluationSettings.SAMPLES, 1024),
            entry(EvaluationSettings.FINAL_SAMPLES, 4096),
            entry(EvaluationSettings.PUZZLES, 2000));

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH);
    }

    @Override
    public Map<String, Map<Setting<?>, Object>> presets() {
        return Map.of("set-model", PRESET);
    }

    @Override
    public Model create(Settings settings) {
        SetNetwork network = new SetNetwork(settings.get(WIDTH), settings.get(DEPTH));
        Optimiser optimiser = Optimisers.of(network.parameters(), network.hiddenMatrices(), settings);
        Ancestral solver = new Ancestral(network);
        return new Model(network.parameters(), new SetLoss(network), optimiser, List.of(solver), List.of(solver));
    }
}
