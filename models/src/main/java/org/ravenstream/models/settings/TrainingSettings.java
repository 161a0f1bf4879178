package org.ravenstream.models.settings;

import java.util.List;

/** The settings of training that every family has. */
public final class TrainingSettings {
    public static final Setting<Integer> STEPS = Setting.integer("steps", 1_000_000, 1, 100_000_000);
    public static final Setting<Integer> BATCH = Setting.integer("batch", 256, 1, 16_384);
    public static final Setting<Long> SEED = Setting.seed("seed");
    public static final Setting<Integer> THREADS = Setting.integer("threads", 1, 1, 256);
    public static final Setting<Double> RATE = Setting.decimal("rate", 1e-4, 0, 1);
    public static final Setting<Integer> WARMUP_STEPS = Setting.integer("rate.warmup-steps", 0, 0, 100_000_000);
    public static final Setting<Double> DECAY_SHARE = Setting.decimal("rate.decay-share", 0, 0, 1);
    public static final Setting<Double> BETA2 = Setting.decimal("adam.beta2", 0.999, 0, 0.999_999);
    public static final Setting<Double> MUON_RATE = Setting.decimal("muon.rate", 0, 0, 1);
    public static final Setting<Double> CLIP_NORM = Setting.decimal("clip-norm", 0, 0, 1e6);
    public static final Setting<Double> AVERAGE_DECAY = Setting.decimal("average.decay", 0.9999, 0, 1);
    public static final Setting<Boolean> AVERAGE_WARMUP = Setting.flag("average.warmup", false);

    public static final List<Setting<?>> ALL = List.of(
            STEPS,
            BATCH,
            SEED,
            THREADS,
            RATE,
            WARMUP_STEPS,
            DECAY_SHARE,
            BETA2,
            MUON_RATE,
            CLIP_NORM,
            AVERAGE_DECAY,
            AVERAGE_WARMUP);

    private TrainingSettings() {}
}
