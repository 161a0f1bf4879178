package org.ravenstream.models.masked;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.optimisers.Optimiser;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.probe.Probe;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** Masked diffusion: tokens are hidden at random, and a network learns to reveal them. */
public final class MaskedFamily implements ModelFamily {
    private static final Setting<String> TOKENS = Setting.choice("tokens", "sets", "cells");
    private static final Setting<Revealing> ORDER = Revealing.setting(Revealing.PANELS);
    private static final Setting<Integer> SKEW = Setting.integer("mask.skew", 2, 1, 16);
    private static final Setting<Integer> WIDTH = Setting.integer("width", 64, 4, 2048);
    private static final Setting<Integer> HIDDEN = Setting.integer("hidden", 128, 4, 8192);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 3, 1, 48);
    private static final Setting<Double> EMBEDDING_RATE = Setting.decimal("embedding.rate", 0.03, 0, 1);

    private static final Preset SETS = Preset.DEFAULTS
            .with(TrainingSettings.STEPS, 12_000)
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.RATE, 0.008)
            .with(TrainingSettings.MUON_RATE, 0.01)
            .with(TrainingSettings.WARMUP_STEPS, 30)
            .with(TrainingSettings.DECAY_SHARE, 0.6)
            .with(TrainingSettings.BETA2, 0.99)
            .with(TrainingSettings.AVERAGE_DECAY, 0.999)
            .with(TrainingSettings.AVERAGE_WARMUP, true)
            .with(EvaluationSettings.WEIGHTS, "averaged")
            .with(EvaluationSettings.FIRST_CHECKPOINT, 250)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 1000)
            .with(EvaluationSettings.SHARD_SIZE, 512)
            .with(EvaluationSettings.SAMPLES, 1024)
            .with(EvaluationSettings.FINAL_SAMPLES, 4096)
            .with(EvaluationSettings.COMPLETIONS, 2000)
            .with(Probe.QUICK);

    private static final Preset CELLS = SETS.with(TOKENS, "cells")
            .with(TrainingSettings.STEPS, 20_000)
            .with(EvaluationSettings.FIRST_CHECKPOINT, 500)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 2500)
            .with(EvaluationSettings.SHARD_SIZE, 256)
            .with(EvaluationSettings.SAMPLES, 512)
            .with(EvaluationSettings.COMPLETIONS, 1024);

    @Override
    public List<Setting<?>> settings() {
        return List.of(TOKENS, ORDER, SKEW, WIDTH, HIDDEN, DEPTH, EMBEDDING_RATE);
    }

    @Override
    public Map<String, Preset> presets() {
        return ImmutableMap.of("masked-sets", SETS, "masked-cells", CELLS);
    }

    @Override
    public Model create(Settings settings) {
        Parameters parameters = new Parameters();
        RowNetwork network = new RowNetwork(
                parameters,
                settings.get(TOKENS).equals("sets") ? new SetTokeniser() : new CellTokeniser(),
                settings.get(WIDTH),
                settings.get(HIDDEN),
                settings.get(DEPTH),
                Condition.labelCount(settings));

        // An entry of a table is seldom looked up, so it needs longer steps.
        List<Parameter> others = parameters.toList().stream()
                .filter(parameter -> !network.embeddings().contains(parameter))
                .toList();
        Optimiser optimiser = Optimisers.of(others, network.hiddenMatrices(), settings)
                .and(Optimisers.adam(network.embeddings(), settings.get(EMBEDDING_RATE), settings));

        MaskedLoss loss = new MaskedLoss(network, settings.get(ORDER), settings.get(SKEW));
        Unmasking solver = new Unmasking(network, settings.get(ORDER));
        Probe probe = new Probe(loss, network.layers(), Optional.empty());
        return new Model(
                parameters.toList(), loss, optimiser, List.of(solver.generating(), solver.completing(), probe));
    }
}
