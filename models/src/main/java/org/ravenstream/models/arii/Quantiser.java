package org.ravenstream.models.arii;

import java.util.function.LongFunction;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.InPlace;
import org.ravenstream.models.tensor.Segments;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.Seeds;

/**
 * Vector quantisation (van den Oord et al. 2017), with a codebook that follows moving averages rather than gradients.
 *
 * @param codes e, of the shape (code, dimension)
 * @param counts N: how many vectors each code takes
 * @param sums m: the sum of those vectors
 */
record Quantiser(Parameter codes, Parameter counts, Parameter sums) {
    private static final double DECAY = 0.99;
    private static final double EPSILON = 1e-5;
    private static final double COMMITMENT = 0.25;
    private static final int CODEBOOK_STREAM = 4;

    /**
     * Some vectors with their nearest codes.
     *
     * @param inputs h, of the shape (vector, dimension)
     */
    record Lookup(Tensor inputs, Tensor indices, Tensor nearest) {
        /** The codes' values, with the inputs' gradient. */
        Tensor straightThrough() {
            return inputs.plus(nearest.minus(inputs).detach());
        }

        /** L_vq = 0.25 · mean (h − sg(e))². */
        Tensor commitmentLoss() {
            return inputs.minus(nearest).square().mean().times(COMMITMENT);
        }
    }

    /** A warm codebook starts with N = 1 and m = e. A cold one flings away the codes that its first batch misses. */
    static Quantiser of(Parameters parameters, int size, int dimension, boolean warm, long seed) {
        LongFunction<Initialiser> normal = draw ->
                (shape, unused) -> Initialiser.normal(1).create(shape, Seeds.random(seed, CODEBOOK_STREAM, draw));
        return new Quantiser(
                parameters.addFrozen("codebook.codes", normal.apply(0), size, dimension),
                parameters.addFrozen("codebook.counts", Initialiser.constant(warm ? 1 : 0), size),
                parameters.addFrozen("codebook.sums", normal.apply(warm ? 0 : 1), size, dimension));
    }

    int size() {
        return codes.shape().get(0);
    }

    int dimension() {
        return codes.shape().get(1);
    }

    Lookup lookUp(Tensor vectors) {
        Trace trace = vectors.trace();
        Tensor h = vectors.asFloat().reshape(-1, dimension()); // (vector, dimension)
        Tensor e = codes.in(trace);
        // ‖h - e‖² without ‖h‖², which is the same for every code.
        Tensor distances = e.square().sum(1).plusMatmul(-2, h.detach(), e.transpose()); // (vector, code)
        Tensor indices = distances.argmin(1);
        return new Lookup(h, indices, e.lookUp(indices));
    }

    /** Moves the codebook towards a batch's vectors, in place. */
    void update(Lookup batch) {
        Trace trace = batch.inputs().trace();
        Tensor h = batch.inputs().detach();
        Tensor n =
                average(counts.in(trace), batch.indices(), h.unbind(1, 1).get(0).onesLike());
        Tensor total = n.sum(0);
        Tensor smoothed = n.plus(EPSILON).times(total).over(total.plus(size() * EPSILON));
        Tensor m = average(sums.in(trace), batch.indices(), h);
        InPlace.assign(counts.in(trace), smoothed);
        InPlace.assign(sums.in(trace), m);
        InPlace.assign(codes.in(trace), m.over(smoothed.unsqueeze(1)));
    }

    private static Tensor average(Tensor old, Tensor indices, Tensor values) {
        Tensor perCode = Segments.sumRows(values, indices, old);
        return old.times(DECAY).plus(perCode.times(1 - DECAY));
    }
}
