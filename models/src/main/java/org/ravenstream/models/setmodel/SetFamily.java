package org.ravenstream.models.setmodel;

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

/**
 * The set model, of what is left of a matrix once the arrangement of its objects is taken out. One hidden choice says
 * which attribute leads and which learned expert draws it in all three rows, and a network draws the rest.
 */
public final class SetFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 32, 4, 2048);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 2, 1, 48);
    private static final Setting<Integer> VALUE_EXPERTS = Setting.integer("experts.values", 64, 1, 1024);
    private static final Setting<Integer> SET_EXPERTS = Setting.integer("experts.sets", 64, 1, 1024);
    private static final Setting<Double> EXPERT_RATE = Setting.decimal("experts.rate", 0.1, 0, 1);
    private static final Setting<Double> HEAD_START = Setting.decimal("experts.head-start", 8, 0, 80);
    private static final Setting<Double> BORROWING = Setting.decimal("experts.borrowing", 0.001, 0, 1);

    private static final Preset PRESET = Preset.DEFAULTS
            .with(TrainingSettings.STEPS, 3000)
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.RATE, 0.01)
            .with(TrainingSettings.WARMUP_STEPS, 30)
            .with(TrainingSettings.DECAY_SHARE, 0.6)
            .with(TrainingSettings.BETA2, 0.98)
            .with(TrainingSettings.AVERAGE_DECAY, 0.999)
            .with(TrainingSettings.AVERAGE_WARMUP, true)
            .with(EvaluationSettings.WEIGHTS, "averaged")
            .with(EvaluationSettings.FIRST_CHECKPOINT, 50)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 400)
            .with(EvaluationSettings.SHARD_SIZE, 512)
            .with(EvaluationSettings.SAMPLES, 1024)
            .with(EvaluationSettings.FINAL_SAMPLES, 4096)
            .with(EvaluationSettings.COMPLETIONS, 2000)
            .with(Probe.QUICK);

    private static final Preset LARGE = PRESET.with(WIDTH, 64)
            .with(DEPTH, 3)
            .with(VALUE_EXPERTS, 96)
            .with(SET_EXPERTS, 96)
            .with(TrainingSettings.STEPS, 8000)
            .with(TrainingSettings.BATCH, 128)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 1000);

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH, VALUE_EXPERTS, SET_EXPERTS, EXPERT_RATE, HEAD_START, BORROWING);
    }

    @Override
    public Map<String, Preset> presets() {
        return ImmutableMap.of("set-model", PRESET, "set-model-large", LARGE);
    }

    @Override
    public Model create(Settings settings) {
        Parameters parameters = new Parameters();
        List<Experts> kinds = List.of(
                new ValueExperts(parameters, settings.get(VALUE_EXPERTS)),
                new SetExperts(parameters, settings.get(SET_EXPERTS)));
        Choices choices = new Choices(
                parameters, kinds, Condition.labelCount(settings), settings.get(HEAD_START), settings.get(BORROWING));
        Background background = new Background(parameters, settings.get(WIDTH), settings.get(DEPTH));

        // A table's logits must part by 15 nats or so, which takes far longer steps than a network bears.
        List<Parameter> tables =
                kinds.stream().flatMap(kind -> kind.parameters().stream()).toList();
        List<Parameter> others = parameters.toList().stream()
                .filter(parameter -> !tables.contains(parameter))
                .toList();
        Optimiser optimiser = Optimisers.of(others, background.hiddenMatrices(), settings)
                .and(Optimisers.adam(tables, settings.get(EXPERT_RATE), settings));

        SetLoss loss = new SetLoss(choices, background);
        Ancestral solver = new Ancestral(loss);
        Probe probe = new Probe(loss, background.layers().and(SetLoss.CHOICE_LAYER), Optional.empty());
        return new Model(
                parameters.toList(), loss, optimiser, List.of(solver.generating(), solver.completing(), probe));
    }
}
