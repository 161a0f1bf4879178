package org.ravenstream.models.probe;

import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import tagbio.umap.Umap;

/** How the classes lie among standardised test features. */
final class Geometry {
    private Geometry() {}

    /** The cosine of each pair of classes' means, row by row. */
    static List<Float> similarity(Session session, int classes) {
        Graph cosines = trace -> {
            Tensor means = trace.variable(Classifier.TEST)
                    .unflatten(0, -1, classes) // (example, class, feature)
                    .mean(0);
            Tensor directions =
                    means.over(means.square().sum(1).sqrt().atLeast(1e-12).unsqueeze(1));
            return List.of(directions.matmul(directions.transpose())); // (class, class)
        };
        return Floats.asList(session.run(cosines, Map.of()).get(0).values());
    }

    /** x and y of the first rows, by UMAP (McInnes et al. 2018) with 15 neighbours. */
    static List<Float> map(Session session, int rows, long seed) {
        if (rows == 0) {
            return List.of();
        }
        Array features = session.run(
                        trace -> List.of(trace.variable(Classifier.TEST).slice(0, 0, rows)), Map.of())
                .get(0);
        int width = features.shape().get(1);
        float[][] points = IntStream.range(0, features.shape().get(0))
                .mapToObj(row -> Arrays.copyOfRange(features.values(), row * width, (row + 1) * width))
                .toArray(float[][]::new);
        return Floats.asList(
                Floats.concat(new Umap().setSeed(seed).setThreads(1).fitTransform(points)));
    }
}
