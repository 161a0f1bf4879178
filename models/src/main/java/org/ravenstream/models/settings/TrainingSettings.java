package org.ravenstream.models.settings;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.models.tensor.Precision;

/** The settings of training that every family has. {@code docs/settings.md} explains each by its key. */
@API(status = API.Status.STABLE)
public final class TrainingSettings {
    public static final Setting<Integer> STEPS = Setting.integer("steps", 1_000_000, 1, 100_000_000);
    public static final Setting<Integer> BATCH = Setting.integer("batch", 256, 1, 16_384);
    public static final Setting<Long> SEED = Setting.seed("seed");
    public static final Setting<Integer> THREADS = Setting.integer("threads", 1, 1, 256);

    @API(status = API.Status.INTERNAL)
    public static final Setting<Precision> PRECISION = Setting.choice("precision", Precision.class);

    /** Only for models of matrices. */
    public static final Setting<Boolean> CONDITIONAL = Setting.flag("conditional", false);

    public static final Setting<Double> RATE = Setting.decimal("rate", 1e-4, 0, 1);
    public static final Setting<Integer> WARMUP_STEPS = Setting.integer("rate.warmup-steps", 0, 0, 100_000_000);
    public static final Setting<Double> DECAY_SHARE = Setting.decimal("rate.decay-share", 0, 0, 1);
    public static final Setting<Double> FINAL_SHARE = Setting.decimal("rate.final-share", 0.01, 0, 1);
    public static final Setting<Double> WEIGHT_DECAY = Setting.decimal("adam.weight-decay", 0, 0, 10);
    public static final Setting<Double> EPSILON = Setting.decimal("adam.epsilon", 1e-8, 1e-20, 1);
    public static final Setting<Double> BETA2 = Setting.decimal("adam.beta2", 0.999, 0, 0.999_999);
    public static final Setting<Double> MUON_RATE = Setting.decimal("muon.rate", 0, 0, 1);
    public static final Setting<Double> CLIP_NORM = Setting.decimal("clip-norm", 0, 0, 1e6);
    public static final Setting<Boolean> REPLACE_NAN_GRADIENTS = Setting.flag("replace-nan-gradients", false);
    public static final Setting<Double> AVERAGE_DECAY = Setting.decimal("average.decay", 0.9999, 0, 1);
    public static final Setting<Boolean> AVERAGE_WARMUP = Setting.flag("average.warmup", false);

    /** In matrices. If it is not 0, it takes the place of the decay. */
    public static final Setting<Integer> AVERAGE_HALF_LIFE = Setting.integer("average.half-life", 0, 0, 2_000_000_000);

    @API(status = API.Status.INTERNAL)
    public static final List<Setting<?>> ALL = List.of(
            STEPS,
            BATCH,
            SEED,
            THREADS,
            PRECISION,
            RATE,
            WEIGHT_DECAY,
            WARMUP_STEPS,
            DECAY_SHARE,
            FINAL_SHARE,
            EPSILON,
            BETA2,
            MUON_RATE,
            CLIP_NORM,
            REPLACE_NAN_GRADIENTS,
            AVERAGE_DECAY,
            AVERAGE_WARMUP,
            AVERAGE_HALF_LIFE);

    private TrainingSettings() {}
}
