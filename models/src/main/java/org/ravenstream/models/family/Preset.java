package org.ravenstream.models.family;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** The values in which a named model departs from the defaults of settings, its solvers' included. */
@API(status = API.Status.STABLE)
public record Preset(Map<Setting<?>, Object> values) {
    /** Departs from no default. Presets are immutable, and {@code with} makes a new one. */
    public static final Preset DEFAULTS = new Preset(Map.of());

    /** How the paper evaluates: 2048 fresh samples every 2500 steps. Only log-spaced checkpoints keep their weights. */
    public static final Preset PUBLISHED =
            DEFAULTS.with(EvaluationSettings.FRESH_NOISE, true).with(EvaluationSettings.KEEP_EVERY, 0);

    /** What the presets for a CPU share: a short, steep schedule, and few samples until the end. */
    public static final Preset TINY = DEFAULTS.with(TrainingSettings.STEPS, 1600)
            .with(TrainingSettings.BATCH, 24)
            .with(TrainingSettings.RATE, 0.008)
            .with(TrainingSettings.MUON_RATE, 0.03)
            .with(TrainingSettings.WARMUP_STEPS, 30)
            .with(TrainingSettings.DECAY_SHARE, 0.5)
            .with(TrainingSettings.BETA2, 0.99)
            .with(TrainingSettings.CLIP_NORM, 1)
            .with(TrainingSettings.AVERAGE_DECAY, 0.999)
            .with(TrainingSettings.AVERAGE_WARMUP, true)
            .with(EvaluationSettings.WEIGHTS, "averaged")
            .with(EvaluationSettings.FIRST_CHECKPOINT, 50)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 400)
            .with(EvaluationSettings.SHARD_SIZE, 128)
            .with(EvaluationSettings.SAMPLES, 512)
            .with(EvaluationSettings.COMPLETIONS, 128)
            .with(EvaluationSettings.FINAL_COMPLETIONS, 512);

    public Preset {
        values = Map.copyOf(values);
    }

    /** The value is written as a user would write it. */
    public Preset with(Setting<?> setting, Object value) {
        return with(new Preset(Map.of(setting, value)));
    }

    /** Where both have a value, that of {@code overrides} stands. */
    public Preset with(Preset overrides) {
        Map<Setting<?>, Object> merged = new HashMap<>(values);
        merged.putAll(overrides.values);
        return new Preset(merged);
    }

    /** The setting, with this preset's value as its default. */
    @API(status = API.Status.INTERNAL)
    public <T> Setting<T> applyTo(Setting<T> setting) {
        return setting.withDefault(values.getOrDefault(setting, setting.fallback()));
    }

    /** Resolves some settings, starting from this preset's values. */
    @API(status = API.Status.INTERNAL)
    public Settings resolve(List<Setting<?>> known, List<Assignment> given) {
        return Settings.resolve(known.stream().<Setting<?>>map(this::applyTo).toList(), given);
    }
}
