package org.ravenstream.models.layers;

import java.util.List;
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

    public Tensor apply(Tensor x) {
        Tensor hidden = x;
        for (Linear layer : layers.subList(0, layers.size() - 1)) {
            hidden = layer.apply(hidden).reluInPlace();
        }
        return layers.get(layers.size() - 1).apply(hidden);
    }
}
