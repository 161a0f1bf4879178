package org.ravenstream.samplers.jobs;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;

/** How the jobs of one task are planned and done. */
public interface JobKind {
    /** The settings that say how many samples or puzzles a checkpoint gets, and how many the last. */
    record Counts(Setting<Integer> each, Setting<Integer> last) {}

    static JobKind of(Task task) {
        return switch (task) {
            case GENERATE -> new GenerateJob();
            case COMPLETE -> new CompleteJob();
            case PROBE -> new ProbeJob();
            case ANSWER -> new AnswerJob();
        };
    }

    /** Those of a model's solvers that can do it. */
    List<? extends Solver> solvers(Model model);

    /**
     * Without counts, it is one job that measures a whole checkpoint.
     */
    Optional<Counts> counts();

    /** Whether every run on its puzzles has a recipe of this kind, so that every model needs a solver for it. */
    default boolean isUsual() {
        return false;
    }

    /** The run's {@code sample.} settings that bear on it, and that a recipe may override. */
    default List<Setting<?>> sampleSettings() {
        return List.of(
                EvaluationSettings.WEIGHTS,
                EvaluationSettings.SAMPLE_SEED,
                EvaluationSettings.SHARD_SIZE,
                EvaluationSettings.FRESH_NOISE);
    }

    /** The samples or puzzles in a shard, if the network is to take so many matrices at once. */
    int shardSize(int matrices, Settings ofSolver);

    /** At most what one sample or puzzle takes in the log. */
    double bytesPerItem(Recipe recipe);

    /** Refuses a dataset that this cannot be done on. */
    default void check(DatasetSpec dataset) {}

    default String cureForMemory(Recipe recipe) {
        return "lower the recipe's shard-size, which is the run's sample.shard-size, from " + recipe.getShardSize();
    }

    /** Returns the event for the task's topic. */
    SpecificRecord perform(ShardInputs shard) throws IOException;
}
