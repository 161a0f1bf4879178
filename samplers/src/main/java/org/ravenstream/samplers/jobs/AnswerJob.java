package org.ravenstream.samplers.jobs;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.runs.datasets.PuzzleRenderer;
import org.ravenstream.runs.datasets.PuzzleSplit;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.Recipe;

/** Answers eight-choice puzzles. The model gets only the pictures; the labels go around it, for the evaluators. */
final class AnswerJob implements JobKind {
    /** More might not fit in one record beside the reconstructions. */
    private static final int MAX_SHARD_SIZE = 512;

    /** A split's first puzzles come with reconstructions: this many, or as many as fit in that many bytes. */
    private static final int RECONSTRUCTIONS = 12;

    private static final int RECONSTRUCTION_BYTES = 480_000;

    /** Bounds the pictures in memory. */
    private static final int DRAWN_AT_ONCE = 64;

    @Override
    public List<Solver.Answering> solvers(Model model) {
        return model.solvers(Solver.Answering.class);
    }

    @Override
    public Optional<Counts> counts() {
        return Optional.of(new Counts(EvaluationSettings.ANSWERS, EvaluationSettings.FINAL_ANSWERS));
    }

    @Override
    public boolean isUsual() {
        return true;
    }

    @Override
    public int shardSize(int matrices, Settings ofSolver) {
        return Math.min(matrices, MAX_SHARD_SIZE);
    }

    @Override
    public double bytesPerItem(Recipe recipe) {
        return 500;
    }

    @Override
    public List<Setting<?>> sampleSettings() {
        return List.of(EvaluationSettings.WEIGHTS, EvaluationSettings.SHARD_SIZE);
    }

    @Override
    public Answers perform(ShardInputs shard) throws IOException {
        PuzzleSplit split = shard.data().puzzles(shard.header().getDataset(), shard.split());
        PuzzleRenderer renderer = new PuzzleRenderer(
                shard.model().objective(ChoiceObjective.class).side());
        Solver.Answering solver = shard.solver(Solver.Answering.class);
        List<Answer> answers = new ArrayList<>();
        for (List<Integer> indices : Lists.partition(shard.indices(split.size()), DRAWN_AT_ONCE)) {
            List<DatasetPuzzle> puzzles = indices.stream().map(split::get).toList();
            List<Solver.Answering.Choice> choices = solver.answer(
                    shard.session(), puzzles.stream().map(renderer::picturesOf).toList());
            Streams.forEachPair(
                    puzzles.stream(), choices.stream(), (puzzle, choice) -> answers.add(toEvent(puzzle, choice)));
        }
        int bytes = 0;
        for (int i = 0; i < answers.size() && answers.get(i).getIndex() < RECONSTRUCTIONS; i++) {
            Optional<ByteBuffer> drawn = solver.reconstruct(
                    shard.session(),
                    renderer.picturesOf(split.get(answers.get(i).getIndex())));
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
        return new Answers(shard.header(), shard.split().label(), solver.codebookSize(), answers);
    }

    private static Answer toEvent(DatasetPuzzle puzzle, Solver.Answering.Choice choice) {
        return new Answer(
                puzzle.getIndex(),
                puzzle.getGroup(),
                puzzle.getRules(),
                puzzle.getTarget(),
                choice.candidate(),
                choice.probabilities(),
                choice.codes(),
                null);
    }
}
