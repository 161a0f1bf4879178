package org.ravenstream.models.choice;

import java.util.List;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.pictures.Pictures;

/** The settings that all networks for eight-choice puzzles have. The defaults are ARII's. */
public final class ChoiceSettings {
    public static final String GENERATIVE = "generative";
    public static final String CLASSIFICATION = "classification";
    public static final String NONE = "none";
    public static final String PATCHES = "patches";

    public static final Setting<Integer> SIDE = Setting.integer("side", 160, Pictures.MIN_SIDE, Pictures.MAX_SIDE);
    /** The model's published encoder of pictures, or the {@link PatchEncoder}. */
    public static final Setting<String> ENCODER = Setting.choice("encoder", "published", PATCHES);

    public static final Setting<Boolean> MUON_CONVOLUTIONS = Setting.flag("muon.convolutions", false);
    public static final Setting<String> INFERRER = Setting.choice("inferrer", GENERATIVE, CLASSIFICATION, NONE);

    /** Each of the first two rows' six panels is masked in turn, or only one at random. */
    public static final Setting<Integer> MASKS =
            Setting.choice("inferrer.masks", List.of(Masks.PANELS, 1), String::valueOf);

    public static final Setting<Integer> DECODER_WIDTH = Setting.integer("inferrer.width", 64, 2, 512);

    /** The decoder draws panels at the pictures' side over this. */
    public static final Setting<Integer> DECODER_SHRINK = Setting.integer("inferrer.shrink", 1, 1, 8);

    public static final Setting<Double> REASONING_WEIGHT = Setting.decimal("loss.reasoning", 1, 0, 1000);
    public static final Setting<Double> INFERENCE_WEIGHT = Setting.decimal("loss.inference", 1, 0, 1000);

    /** Only a preset's default for the generator, of which models know nothing. */
    public static final Setting<String> CONFIGURATIONS =
            new Setting<>("data.configuration", "center", text -> text, text -> text);

    public static final List<Setting<?>> ALL = List.of(
            SIDE,
            ENCODER,
            MUON_CONVOLUTIONS,
            INFERRER,
            MASKS,
            DECODER_WIDTH,
            DECODER_SHRINK,
            REASONING_WEIGHT,
            INFERENCE_WEIGHT);

    /** Ten epochs of 6000 puzzles, with both splits answered in full after each. */
    public static final Preset PUBLISHED = Preset.DEFAULTS
            .with(Solver.Answering.SPLIT, "validation,test")
            .with(TrainingSettings.STEPS, 1880)
            .with(TrainingSettings.BATCH, 32)
            .with(TrainingSettings.AVERAGE_DECAY, 0)
            .with(EvaluationSettings.FIRST_CHECKPOINT, 188)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 188);

    /** What the presets for a few minutes on one configuration share. */
    public static final Preset TINY = Preset.DEFAULTS
            .with(SIDE, 24)
            .with(MASKS, 1)
            .with(DECODER_WIDTH, 16)
            .with(DECODER_SHRINK, 1)
            .with(TrainingSettings.STEPS, 3000)
            .with(TrainingSettings.BATCH, 16)
            .with(TrainingSettings.RATE, 0.003)
            .with(TrainingSettings.MUON_RATE, 0.005)
            .with(TrainingSettings.WARMUP_STEPS, 50)
            .with(TrainingSettings.DECAY_SHARE, 0.5)
            .with(TrainingSettings.BETA2, 0.99)
            .with(TrainingSettings.CLIP_NORM, 1)
            .with(EvaluationSettings.FIRST_CHECKPOINT, 125)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 500)
            .with(EvaluationSettings.ANSWERS, 512);

    /** What the presets for a CPU and all seven configurations share. */
    public static final Preset SMALL = TINY.with(CONFIGURATIONS, "all")
            .with(SIDE, 48)
            .with(ENCODER, PATCHES)
            .with(DECODER_WIDTH, 8)
            .with(DECODER_SHRINK, 2)
            .with(MUON_CONVOLUTIONS, true)
            .with(TrainingSettings.BATCH, 32)
            .with(TrainingSettings.MUON_RATE, 0.01)
            .with(EvaluationSettings.FIRST_CHECKPOINT, 500)
            .with(EvaluationSettings.CHECKPOINT_EVERY, 4000)
            .with(EvaluationSettings.ANSWERS, 2048);

    private ChoiceSettings() {}
}
