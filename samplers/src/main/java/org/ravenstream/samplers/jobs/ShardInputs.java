package org.ravenstream.samplers.jobs;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.ShardHeader;

/**
 * All that one job works with. The model's weights are in the session.
 *
 * @param conditional whether the model is told a rule with each matrix
 */
public record ShardInputs(
        Model model, Session session, boolean conditional, OpenData data, Recipe recipe, ShardHeader header) {
    <S extends Solver> S solver(Class<S> kind) {
        return model.solver(kind, recipe.getSolver());
    }

    Settings settings() {
        return new Settings(recipe.getSettings());
    }

    Split split() {
        return Task.splitFor(recipe).orElseThrow();
    }

    List<Matrix> matrices() {
        return data.matrices(header.getDataset(), split());
    }

    int ruleAt(Split split, int index) {
        return data.dataset(header.getDataset()).spec().ruleAt(split, index).id();
    }

    int label(Split split, int index) {
        return conditional ? ruleAt(split, index) : 0;
    }

    /** The numbers of this shard's samples or puzzles, of so many in all. */
    List<Integer> indices(int total) {
        int first = header.getShard() * recipe.getShardSize();
        return IntStream.range(first, Math.min(first + recipe.getShardSize(), total))
                .boxed()
                .toList();
    }

    /** A sample's noise depends only on its recipe and number, so asking for more extends the same samples. */
    Draws draws(Split labelsFrom, List<Integer> indices, int each) {
        long checkpoint = recipe.getFreshNoise() ? header.getStep() : -1;
        return new Draws(
                session,
                settings(),
                repeat(
                        indices.stream()
                                .map(index -> Seeds.random(
                                        recipe.getSeed(), recipe.getTask().hashCode(), checkpoint, index)),
                        each),
                repeat(indices.stream().map(index -> label(labelsFrom, index)), each));
    }

    static <T> List<T> repeat(Stream<T> items, int times) {
        return items.flatMap(item -> Collections.nCopies(times, item).stream()).toList();
    }
}
