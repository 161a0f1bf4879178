package org.ravenstream.models.settings;

import java.util.List;

/** When a run writes checkpoints, and how much is drawn from each. */
public final class EvaluationSettings {
    public static final Setting<Integer> FIRST_CHECKPOINT = Setting.integer("checkpoint.first", 100, 1, 100_000_000);
    public static final Setting<Integer> CHECKPOINT_EVERY = Setting.integer("checkpoint.every", 2500, 1, 100_000_000);
    public static final Setting<Boolean> KEEP_RESUME_STATE = Setting.flag("checkpoint.keep-resume-state", false);

    public static final Setting<Integer> KEEP_EVERY = Setting.integer("checkpoint.keep-every", 1, 0, 10_000);
    public static final Setting<String> WEIGHTS = Setting.choice("sample.weights", "raw", "averaged");
    public static final Setting<Boolean> FRESH_NOISE = Setting.flag("sample.fresh-noise", false);
    public static final Setting<Long> SAMPLE_SEED = Setting.seed("sample.seed");
    /** The limit keeps a shard and its verdicts under Kafka's 1 MiB a record. */
    public static final Setting<Integer> SHARD_SIZE = Setting.integer("sample.shard-size", 256, 1, 2048);

    // These are the defaults of a run's usual recipes, which check and record them.
    public static final Setting<Integer> SAMPLES = Setting.integer("generate.count", 2048, 0, 1_000_000);
    public static final Setting<Integer> FINAL_SAMPLES = Setting.integer("generate.final-count", 2048, 0, 1_000_000);
    public static final Setting<Integer> COMPLETIONS = Setting.integer("complete.count", 0, 0, 1_000_000);
    public static final Setting<Integer> FINAL_COMPLETIONS =
            Setting.integer("complete.final-count", 2000, 0, 1_000_000);

    public static final Setting<Integer> ANSWERS = Setting.integer("answer.count", 20_000, 0, 10_000_000);

    public static final Setting<Integer> FINAL_ANSWERS =
            Setting.integer("answer.final-count", 10_000_000, 0, 10_000_000);

    // No solver's name stands for the model's first.
    public static final Setting<String> GENERATE_SOLVER =
            new Setting<>("generate.solver", "", text -> text, text -> text);
    public static final Setting<String> COMPLETE_SOLVER =
            new Setting<>("complete.solver", "", text -> text, text -> text);

    /** Those that every run has, whatever its puzzles. */
    public static final List<Setting<?>> ALL =
            List.of(FIRST_CHECKPOINT, CHECKPOINT_EVERY, KEEP_RESUME_STATE, KEEP_EVERY, WEIGHTS, SHARD_SIZE);

    private EvaluationSettings() {}
}
