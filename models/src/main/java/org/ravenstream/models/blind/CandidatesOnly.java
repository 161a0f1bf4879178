package org.ravenstream.models.blind;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.choice.ChoiceNetwork;
import org.ravenstream.models.choice.Embeddings;
import org.ravenstream.models.choice.PatchEncoder;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.pictures.Pictures;

/** Scores each candidate by how it compares with the other seven, and so can learn any bias in how they are made. */
final class CandidatesOnly implements ChoiceNetwork {
    private static final int FEATURES = 48;
    private static final int HIDDEN = 128;

    private final int side;
    private final PatchEncoder images;
    private final Mlp judge;

    CandidatesOnly(Parameters parameters, int side, int width) {
        this.side = side;
        images = new PatchEncoder(parameters, "image", side, 1, width, FEATURES);
        judge = Mlp.of(parameters, "judge", 3 * FEATURES, HIDDEN, 1);
    }

    @Override
    public Reasoning read(Tensor pixels, boolean withWhite) {
        Tensor candidates = pixels.slice(1, Pictures.CONTEXT, Pictures.PANELS).reshape(-1, 1, side, side);
        Tensor z = images.apply(candidates).reshape(-1, Pictures.CANDIDATES, FEATURES); // (B, candidate, feature)
        z.trace().mark(PANELS_LAYER, z);
        Tensor mean = z.mean(1); // (B, feature)
        Tensor apart = z.minus(mean.unsqueeze(1));
        Tensor scores = judge.apply(Tensor.concat(-1, z, apart, apart.square()))
                .reshape(-1, Pictures.CANDIDATES); // (B, candidate)
        return new Reasoning(
                List.of(scores.asFloat()),
                new Embeddings(z, FEATURES, Optional.empty()),
                mean,
                Optional.empty(),
                Optional.empty());
    }

    @Override
    public int features() {
        return FEATURES;
    }

    @Override
    public int ruleWidth() {
        return FEATURES;
    }
}
