package org.ravenstream.samplers;

import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.ProbeFit;
import org.ravenstream.schemas.events.ProbeReading;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

/**
 * One shard of a recipe about matrices, on a model whose weights are in a session.
 *
 * @param conditional whether the model is told a rule with each matrix
 */
record Work(Model model, Session session, boolean conditional, MatrixSpec dataset, Recipe recipe, ShardHeader header) {
    /** A rule-conditional model is asked for the trained rules in turn. */
    Samples generate() {
        Draws draws = draws(Split.TRAIN, indices(recipe, header, Integer.MAX_VALUE), 1);
        return new Samples(
                header,
                Matrix.pack(model.solver(Solver.Generating.class, recipe.getSolver())
                        .generate(draws)));
    }

    Completions complete(List<Matrix> testSplit) {
        List<Integer> indices = indices(recipe, header, testSplit.size());
        List<Matrix> puzzles = Lists.transform(indices, testSplit::get);
        int particles = settings().get(Completion.PARTICLES);
        List<Matrix> answers = model.solver(Solver.Completing.class, recipe.getSolver())
                .complete(
                        draws(Split.TEST, indices, particles),
                        repeat(puzzles.stream().map(Matrix::withoutLastPanel), particles));
        ByteBuffer panels = ByteBuffer.allocate(answers.size() * Matrix.PANEL_CELLS);
        answers.forEach(answer -> panels.put(answer.lastPanel()));
        return new Completions(
                header,
                Matrix.pack(puzzles),
                indices.stream()
                        .map(index -> dataset.ruleAt(Split.TEST, index).id())
                        .toList(),
                particles,
                panels.flip(),
                settings().get(Completion.CRITERION).equals(Completion.OWN_RULE));
    }

    /** A rule-conditional model is told one rule for all matrices, or the probe would only read the label back. */
    Probes probe(List<Matrix> probeSplit) {
        Solver.Probing.Findings findings = model.solver(Solver.Probing.class, recipe.getSolver())
                .probe(
                        session,
                        settings(),
                        Solver.Probing.Examples.of(probeSplit, Rule.COUNT),
                        label(Split.TRAIN, 0),
                        recipe.getSeed());
        return new Probes(
                header,
                findings.time().orElse(null),
                findings.testPerClass(),
                findings.readings().stream().map(Work::toEvent).toList());
    }

    private static ProbeReading toEvent(Solver.Probing.Reading reading) {
        return new ProbeReading(
                reading.layer(),
                reading.reduction(),
                reading.fits().stream()
                        .map(fit -> new ProbeFit(fit.perClass(), fit.correct()))
                        .toList(),
                reading.similarity(),
                reading.map());
    }

    /** The numbers of a shard's samples or puzzles, of so many in all. */
    static List<Integer> indices(Recipe recipe, ShardHeader header, int total) {
        int first = header.getShard() * recipe.getShardSize();
        return IntStream.range(first, Math.min(first + recipe.getShardSize(), total))
                .boxed()
                .toList();
    }

    /** A sample's noise depends only on its recipe and number, so asking for more extends the same samples. */
    private Draws draws(Split labelsFrom, List<Integer> indices, int each) {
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

    private int label(Split split, int index) {
        return conditional ? dataset.ruleAt(split, index).id() : 0;
    }

    private Settings settings() {
        return new Settings(recipe.getSettings());
    }

    private static <T> List<T> repeat(Stream<T> items, int times) {
        return items.flatMap(item -> Collections.nCopies(times, item).stream()).toList();
    }
}
