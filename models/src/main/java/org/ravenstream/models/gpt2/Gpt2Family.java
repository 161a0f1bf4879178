package org.ravenstream.models.gpt2;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.sequence.SequenceModels;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.InvalidInputException;

/** GPT-2 over a matrix's 81 slots: the paper's three sizes, and one for a CPU. */
public final class Gpt2Family implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 384, 3, 2046);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 12, 1, 48);
    private static final Setting<Integer> HEADS = Setting.integer("heads", 6, 1, 64);
    private static final Setting<Double> DROPOUT = Setting.decimal("dropout", 0.1, 0, 0.9);

    private static final Preset PUBLISHED = Preset.PUBLISHED
            .with(TrainingSettings.BATCH, 64)
            .with(TrainingSettings.EPSILON, 1e-6)
            .with(TrainingSettings.WARMUP_STEPS, 100)
            .with(TrainingSettings.DECAY_SHARE, 1)
            .with(TrainingSettings.FINAL_SHARE, 0)
            .with(TrainingSettings.AVERAGE_DECAY, 0);

    private static final Preset TINY = Preset.TINY
            .with(SequenceModels.QUICK)
            .with(WIDTH, 48)
            .with(DEPTH, 3)
            .with(HEADS, 3)
            .with(DROPOUT, 0);

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH, HEADS, DROPOUT, SequenceModels.HEAD);
    }

    @Override
    public Map<String, Preset> presets() {
        Preset base = PUBLISHED.with(WIDTH, 768).with(HEADS, 12);
        return ImmutableMap.of("gpt2-tiny", TINY, "gpt2-s", PUBLISHED, "gpt2-b", base, "gpt2-m", base.with(DEPTH, 24));
    }

    @Override
    public Model create(Settings settings) {
        int width = settings.get(WIDTH);
        int heads = settings.get(HEADS);
        if (width % 3 != 0 || width % heads != 0) {
            throw new InvalidInputException(
                    "a width of " + width + " does not divide; give a multiple of 3 and of the " + heads + " heads");
        }
        return SequenceModels.create(
                settings,
                width,
                parameters -> new Gpt2(parameters, width, settings.get(DEPTH), heads, settings.get(DROPOUT)));
    }
}
