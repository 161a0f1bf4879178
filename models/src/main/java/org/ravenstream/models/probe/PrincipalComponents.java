package org.ravenstream.models.probe;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Decompositions;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;

/** Finds leading principal components by randomised subspace iteration (Halko et al. 2011, algorithm 4.4). */
final class PrincipalComponents {
    private static final int SPARE_DIRECTIONS = 10;
    private static final int ITERATIONS = 3;

    private PrincipalComponents() {}

    /** Reads the variable {@code rows}, (row, column), and makes {@code basis}: (column, at most this many components). */
    static void fit(Session session, String rows, int rowCount, int components, String basis, RandomGenerator random) {
        int directions = Math.min(rowCount, components + SPARE_DIRECTIONS);
        Graph fit = trace -> {
            Tensor x = trace.variable(rows);
            Tensor centred = x.minus(x.mean(0));
            Tensor projected = trace.input("start");
            Tensor subspace = projected;
            for (int i = 0; i < ITERATIONS; i++) {
                subspace =
                        Decompositions.orthonormalBasis(centred.transpose().matmul(projected)); // (column, direction)
                projected = centred.matmul(subspace);
            }
            // Not-a-number would make the decomposition fail obscurely; the classifier reports it instead.
            Tensor covariance = projected.transpose().matmul(projected).madeFinite(Float.MAX_VALUE);
            Tensor ascending = Decompositions.eigenvectors(covariance);
            trace.keep(basis, subspace.matmul(ascending.slice(1, -components, Integer.MAX_VALUE)));
            return List.of();
        };
        session.run(
                fit, Map.of("start", Array.tabulate(List.of(rowCount, directions), unused -> random.nextGaussian())));
    }
}
