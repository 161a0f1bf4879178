package org.ravenstream.bench;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.ChoiceSet;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.models.training.TrainingSet;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.IRaven;
import org.ravenstream.puzzles.iraven.Painter;
import org.ravenstream.puzzles.iraven.SymbolicPuzzle;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;

/** Generated puzzles to time and try models on, with no broker. */
public final class ExamplePuzzles {
    private ExamplePuzzles() {}

    /** Of the kind that the model learns from. */
    public static TrainingSet toTrain(Model model, int count) {
        return model.objective() instanceof ChoiceObjective objective
                ? puzzles(objective.side(), count)
                : MatrixSet.unlabelled(matrices(count));
    }

    public static List<Matrix> matrices(int count) {
        return MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(count).toList();
    }

    /** Unlabelled draws, with the streams 0, 1, 2 and so on. */
    public static Draws draws(Session session, Settings settings, int count) {
        return new Draws(
                session,
                settings,
                IntStream.range(0, count).mapToObj(i -> Seeds.random(i)).toList(),
                Collections.nCopies(count, 0));
    }

    /** The first matrices without their last panels, each as many times in a row as it has particles. */
    public static List<Matrix> toComplete(int count, int particles) {
        return matrices(count).stream()
                .flatMap(matrix -> Collections.nCopies(particles, matrix.withoutLastPanel()).stream())
                .toList();
    }

    public static ChoiceSet puzzles(int side, int count) {
        Painter painter = new Painter(side);
        return new ChoiceSet(count, index -> {
            SymbolicPuzzle puzzle = IRaven.puzzle(Configuration.CENTER, Seeds.random(index));
            return new ChoicePuzzle(painter.draw(puzzle.configuration(), puzzle.panels()), puzzle.target());
        });
    }
}
