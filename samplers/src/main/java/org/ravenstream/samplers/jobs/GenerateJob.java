package org.ravenstream.samplers.jobs;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.Samples;

/** Draws whole matrices. A rule-conditional model is asked for the trained rules in turn. */
final class GenerateJob implements JobKind {

    @Override
    public List<Solver.Generating> solvers(Model model) {
        return model.solvers(Solver.Generating.class);
    }

    @Override
    public Optional<Counts> counts() {
        return Optional.of(new Counts(EvaluationSettings.SAMPLES, EvaluationSettings.FINAL_SAMPLES));
    }

    @Override
    public boolean isUsual() {
        return true;
    }

    @Override
    public int shardSize(int matrices, Settings ofSolver) {
        return matrices;
    }

    @Override
    public double bytesPerItem(Recipe recipe) {
        return 600;
    }

    @Override
    public Samples perform(ShardInputs shard) {
        Draws draws = shard.draws(Split.TRAIN, shard.indices(Integer.MAX_VALUE), 1);
        return new Samples(
                shard.header(),
                Matrix.pack(shard.solver(Solver.Generating.class).generate(draws)));
    }
}
