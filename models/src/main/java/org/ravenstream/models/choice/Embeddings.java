package org.ravenstream.models.choice;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.pictures.Pictures;

/**
 * What an image encoder makes of a batch.
 *
 * @param panels (puzzle, panel, feature)
 * @param white (1, feature) for an all-white panel, if it was asked for
 */
public record Embeddings(Tensor panels, int features, Optional<Tensor> white) {
    /** The white panel joins the others' batch, since alone it would spoil the statistics of batch norm. */
    public static Embeddings of(Tensor pixels, int side, boolean withWhite, PictureEncoder encoder, int features) {
        Tensor panels = pixels.reshape(-1, 1, side, side); // (B·panel, 1, side, side)
        if (!withWhite) {
            Tensor embedded = encoder.apply(panels).reshape(-1, Pictures.PANELS, features); // (B, panel, feature)
            pixels.trace().mark(ChoiceNetwork.PANELS_LAYER, embedded);
            return new Embeddings(embedded, features, Optional.empty());
        }
        Tensor white = pixels.trace().constant(Array.tabulate(List.of(1, 1, side, side), unused -> 1));
        Tensor all = encoder.apply(Tensor.concat(0, white, panels));
        Tensor embedded =
                all.slice(0, 1, Integer.MAX_VALUE).reshape(-1, Pictures.PANELS, features); // (B, panel, feature)
        return new Embeddings(embedded, features, Optional.of(all.slice(0, 0, 1)));
    }
}
