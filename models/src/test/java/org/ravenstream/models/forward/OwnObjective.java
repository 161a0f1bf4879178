package org.ravenstream.models.forward;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** An objective as a plugin would write it, whose weights are named like a method of the Python module. */
record OwnObjective(Linear hidden) implements MatrixObjective {
    static Presets preset() {
        Parameters parameters = new Parameters();
        OwnObjective objective = new OwnObjective(Linear.of(parameters, "hidden", Matrix.CELLS, 4));
        Settings settings = new Settings(Map.of());
        return new Presets(
                "own",
                new Model(
                        parameters.toList(),
                        objective,
                        Optimisers.of(parameters.toList(), List.of(), settings),
                        List.of()),
                settings);
    }

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        return Map.of("noise", Initialiser.normal(1).create(List.of(batch.size(), Matrix.CELLS), random));
    }

    @Override
    public Tensor loss(Tensor cells) {
        return hidden.apply(cells.plus(cells.trace().input("noise")))
                .tanh()
                .square()
                .mean();
    }
}
