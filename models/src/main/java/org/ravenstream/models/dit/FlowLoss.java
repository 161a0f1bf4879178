package org.ravenstream.models.dit;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.Grids;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.forward.Input;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** L = ‖v(xₜ, t) − (x₀ − ε)‖², at a random time on the straight path xₜ = t·x₀ + (1 − t)·ε (Ma et al. 2024). */
record FlowLoss(GridNetwork network, ToDoubleFunction<RandomGenerator> time)
        implements MatrixObjective, Forward.Source {
    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        return Map.of(
                "t",
                Array.tabulate(List.of(batch.size()), unused -> time.applyAsDouble(random)),
                "noise",
                Grids.noise(batch.size(), random));
    }

    @Override
    public Tensor loss(Tensor cells) {
        Tensor t = cells.trace().input("t");
        Tensor noise = cells.trace().input("noise");
        Tensor velocity = Grids.encode(cells).minus(noise);
        Tensor xt = noise.plusProduct(t.reshape(-1, 1, 1, 1), velocity); // t as (B, 1, 1, 1)
        return network.predict(xt, t).prediction().minus(velocity).square().mean();
    }

    @Override
    public Forward forward() {
        return Grids.forward(
                Input.number("t", "the time, from 0 for noise to 1 for data"),
                (x, t) -> Map.of("velocity", network.predict(x, t).prediction()));
    }
}
