package org.ravenstream.models.layers;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.ravenstream.models.tensor.Tensor;

/** Affine maps with a ReLU between each two. */
public record Mlp(List<Linear> layers) {
    /** The widths start with the input's. */
    public static Mlp of(Parameters parameters, String name, int... widths) {
        return new Mlp(IntStream.range(0, widths.length - 1)
                .mapToObj(i -> Linear.of(parameters, name + "." + i, widths[i], widths[i + 1]))
                .toList());
    }

    /** The same as {@link #apply} for (row, feature), and quicker on a CPU for hundreds of rows. */
    public Tensor applyToMany(Tensor rows) {
        return apply(rows.unsqueeze(0), Linear::applyOverTokens).last(0);
    }

    public Tensor apply(Tensor x) {
        return apply(x, Linear::apply);
    }

    private Tensor apply(Tensor x, BiFunction<Linear, Tensor, Tensor> map) {
        Tensor hidden = x;
        for (Linear layer : layers.subList(0, layers.size() - 1)) {
            hidden = map.apply(layer, hidden).reluInPlace();
        }
        return map.apply(layers.get(layers.size() - 1), hidden);
    }
}
