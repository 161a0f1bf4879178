package org.ravenstream.samplers.jobs;

import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Recipe;

/** Fills in the last panel of test puzzles. */
final class CompleteJob implements JobKind {

    @Override
    public List<Solver.Completing> solvers(Model model) {
        return model.solvers(Solver.Completing.class);
    }

    @Override
    public Optional<Counts> counts() {
        return Optional.of(new Counts(EvaluationSettings.COMPLETIONS, EvaluationSettings.FINAL_COMPLETIONS));
    }

    @Override
    public boolean isUsual() {
        return true;
    }

    @Override
    public int shardSize(int matrices, Settings ofSolver) {
        return Math.max(1, matrices / ofSolver.get(Completion.PARTICLES));
    }

    @Override
    public double bytesPerItem(Recipe recipe) {
        return 600.0 * new Settings(recipe.getSettings()).get(Completion.PARTICLES);
    }

    @Override
    public Completions perform(ShardInputs shard) {
        List<Matrix> split = shard.matrices();
        List<Integer> indices = shard.indices(split.size());
        List<Matrix> puzzles = Lists.transform(indices, split::get);
        int particles = shard.settings().get(Completion.PARTICLES);
        List<Matrix> answers = shard.solver(Solver.Completing.class)
                .complete(
                        shard.draws(Split.TEST, indices, particles),
                        ShardInputs.repeat(puzzles.stream().map(Matrix::withoutLastPanel), particles));
        ByteBuffer panels = ByteBuffer.allocate(answers.size() * Matrix.PANEL_CELLS);
        answers.forEach(answer -> panels.put(answer.lastPanel()));
        return new Completions(
                shard.header(),
                Matrix.pack(puzzles),
                indices.stream().map(index -> shard.ruleAt(Split.TEST, index)).toList(),
                particles,
                panels.flip(),
                shard.settings().get(Completion.CRITERION).equals(Completion.OWN_RULE));
    }
}
