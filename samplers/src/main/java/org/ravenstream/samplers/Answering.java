package org.ravenstream.samplers;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.torch.Session;
import org.ravenstream.runs.datasets.PuzzleRenderer;
import org.ravenstream.runs.datasets.PuzzleSplit;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.ShardHeader;

/** One shard of a recipe that answers eight-choice puzzles, on a model whose weights are in a session. */
record Answering(Model model, Session session, Recipe recipe, ShardHeader header) {
    /** A split's first puzzles come with reconstructions: this many, or as many as fit in that many bytes. */
    private static final int RECONSTRUCTIONS = 12;

    private static final int RECONSTRUCTION_BYTES = 480_000;

    /** Bounds the pictures in memory. */
    private static final int DRAWN_AT_ONCE = 64;

    /** The model gets only the pictures. The labels go around it, for the evaluators. */
    Answers answer(PuzzleSplit split, PuzzleRenderer renderer) {
        Solver.Answering solver = model.solver(Solver.Answering.class, recipe.getSolver());
        List<Answer> answers = new ArrayList<>();
        for (List<Integer> indices : Lists.partition(Work.indices(recipe, header, split.size()), DRAWN_AT_ONCE)) {
            List<DatasetPuzzle> puzzles = indices.stream().map(split::get).toList();
            List<Solver.Answering.Choice> choices = solver.answer(
                    session, puzzles.stream().map(renderer::picturesOf).toList());
            Streams.forEachPair(
                    puzzles.stream(),
                    choices.stream(),
                    (puzzle, choice) -> answers.add(new Answer(
                            puzzle.getIndex(),
                            puzzle.getGroup(),
                            puzzle.getRules(),
                            puzzle.getTarget(),
                            choice.candidate(),
                            choice.probabilities(),
                            choice.codes(),
                            null)));
        }
        int bytes = 0;
        for (int i = 0; i < answers.size() && answers.get(i).getIndex() < RECONSTRUCTIONS; i++) {
            Optional<ByteBuffer> drawn = solver.reconstruct(
                    session, renderer.picturesOf(split.get(answers.get(i).getIndex())));
            bytes += drawn.map(ByteBuffer::remaining).orElse(0);
            if (drawn.isEmpty() || bytes > RECONSTRUCTION_BYTES) {
                break;
            }
            answers.set(
                    i,
                    Answer.newBuilder(answers.get(i))
                            .setReconstruction(drawn.get())
                            .build());
        }
        return new Answers(header, JobPlan.splitFor(recipe).orElseThrow().label(), solver.codebookSize(), answers);
    }
}
