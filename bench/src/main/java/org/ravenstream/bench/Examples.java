package org.ravenstream.bench;

import java.util.List;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Model;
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
public final class Examples {
    private Examples() {}

    /** Of the kind that the model learns from. */
    public static TrainingSet toTrain(Model model, int count) {
        return model.objective() instanceof ChoiceObjective objective
                ? puzzles(objective.side(), count)
                : MatrixSet.unlabelled(matrices(count));
    }

    public static List<Matrix> matrices(int count) {
        return MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(count).toList();
    }

    public static ChoiceSet puzzles(int side, int count) {
        Painter painter = new Painter(side);
        return new ChoiceSet(count, index -> {
            SymbolicPuzzle puzzle = IRaven.puzzle(Configuration.CENTER, Seeds.random(index));
            return new ChoicePuzzle(painter.draw(puzzle.configuration(), puzzle.panels()), puzzle.target());
        });
    }
}
