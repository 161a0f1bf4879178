package org.ravenstream.models.arii;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.List;
import org.ravenstream.models.choice.PictureEncoder;
import org.ravenstream.models.layers.BatchNorm;
import org.ravenstream.models.layers.Conv;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.NormedConv;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.layers.Residual;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.InvalidInputException;

/** Embeds a panel, after the Scattering Compositional Learner: one small network reads each group of features. */
final class ScatteringEncoder implements PictureEncoder {
    private final int channels;
    private final int area;
    private final int features;
    private final int groups;
    private final List<NormedConv> layers = new ArrayList<>();
    private final Linear project;
    private final Residual perChannel;
    private final Mlp perGroup;
    private final Residual merge;

    /** The first two convolutions have {@code width} channels, and the other two twice that. */
    ScatteringEncoder(Parameters parameters, int side, int width, int features, int groups) {
        if (features % groups != 0) {
            throw new InvalidInputException(
                    features + " features do not divide; give a multiple of the " + groups + " groups");
        }
        this.features = features;
        this.groups = groups;
        channels = 2 * width;
        area = IntMath.pow((side + 1) / 2, 2);
        int[] widths = {1, width, width, channels, channels};
        for (int layer = 0; layer < widths.length - 1; layer++) {
            layers.add(new NormedConv(
                    Conv.of(parameters, "image.conv" + layer, widths[layer], widths[layer + 1], 3, layer == 0 ? 2 : 1),
                    BatchNorm.of(parameters, "image.norm" + layer, widths[layer + 1], BatchNorm.USUAL_EPSILON)));
        }
        int groupInputs = channels * features / groups;
        project = Linear.of(parameters, "image.project", area, features);
        perChannel = Residual.of(parameters, "image.channel", features);
        perGroup = Mlp.of(parameters, "image.group", groupInputs, groupInputs / 2, features / groups);
        merge = Residual.of(parameters, "image.merge", features);
    }

    @Override
    public Tensor apply(Tensor panels) {
        Tensor x = panels;
        for (NormedConv layer : layers) {
            x = layer.apply(x).reluInPlace();
        }
        Tensor scattered = perChannel
                .apply(project.apply(x.contiguous().reshape(-1, area)).reluInPlace()) // (panel·C, feature)
                .reshape(-1, channels, groups, features / groups) // (panel, C, group, feature of a group)
                .permute(0, 2, 1, 3) // (panel, group, C, feature of a group)
                .reshape(-1, channels * features / groups); // (panel·group, C·feature of a group)
        return merge.apply(perGroup.apply(scattered).reshape(-1, features)); // (panel, feature)
    }
}
