package org.ravenstream.models.choice;

import java.util.ArrayList;
import java.util.List;
import org.ravenstream.models.layers.BatchNorm;
import org.ravenstream.models.layers.Conv;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.NormedConv;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Pooling;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.InvalidInputException;

/** The generative inferrer. It draws the masked panel from the rule and the six embeddings, one of them white. */
final class Decoder implements Inferrer {
    private static final int UPSAMPLING = 4;
    private static final double LEAK = 0.2;

    /** The authors' code passes 0.8 in the place of the epsilon. */
    private static final double LATER_EPSILON = 0.8;

    private final int side;
    private final int shrink;
    private final int width;
    private final Linear project;
    private final BatchNorm first;
    private final List<NormedConv> layers = new ArrayList<>();
    private final Conv last;

    Decoder(Parameters parameters, ChoiceNetwork network, Settings settings) {
        int full = settings.get(ChoiceSettings.SIDE);
        shrink = settings.get(ChoiceSettings.DECODER_SHRINK);
        if (full % (UPSAMPLING * shrink) != 0) {
            throw new InvalidInputException(
                    "the inferrer cannot draw a side of " + full + "; give a multiple of " + UPSAMPLING * shrink);
        }
        side = full / shrink;
        width = settings.get(ChoiceSettings.DECODER_WIDTH);
        int inputs = Masks.PANELS * network.features() + network.ruleWidth();
        int outputs = width * (side / UPSAMPLING) * (side / UPSAMPLING);
        if ((long) inputs * outputs > Integer.MAX_VALUE / Float.BYTES) {
            throw new InvalidInputException(
                    "the inferrer's first layer would be over 2 GB; raise inferrer.shrink, or lower inferrer.width");
        }
        project = Linear.of(parameters, "inferrer.project", inputs, outputs);
        first = BatchNorm.of(parameters, "inferrer.norm0", width, BatchNorm.USUAL_EPSILON);
        for (int block = 1; block <= 2; block++) {
            layers.add(new NormedConv(
                    Conv.of(parameters, "inferrer.conv" + block, width, width / block, 3, 1),
                    BatchNorm.of(parameters, "inferrer.norm" + block, width / block, LATER_EPSILON)));
        }
        last = Conv.of(parameters, "inferrer.conv3", width / 2, 1, 3, 1);
    }

    /** The masked panels as it imagines them: (puzzle, mask, pixel). */
    Tensor reconstruct(ChoiceNetwork.Reasoning reasoning, Masks masks) {
        Embeddings embeddings = reasoning.embeddings();
        Tensor rows = masks.fill(embeddings, embeddings.white().orElseThrow().unsqueeze(0))
                .reshape(-1, masks.perPuzzle(), Masks.PANELS * embeddings.features()); // (B, mask, 6·feature)
        Tensor rule = reasoning.rule().unsqueeze(1).expand(-1, masks.perPuzzle(), -1); // (B, mask, rule)
        Tensor small = project.apply(Tensor.concat(-1, rows, rule))
                .reshape(-1, width, side / UPSAMPLING, side / UPSAMPLING); // (B·mask, C, side / 4, side / 4)
        Tensor x = first.apply(small).channelsLast();
        for (int block = 0; block < layers.size(); block++) {
            x = layers.get(block).apply(Pooling.nearest(x, (side / 2) << block)).leakyRelu(LEAK);
        }
        return last.apply(x).asFloat().tanh().reshape(-1, masks.perPuzzle(), side * side); // (B, mask, pixel)
    }

    /** L_ir: the mean squared error of the imagined panels' pixels. */
    @Override
    public Tensor loss(ChoiceNetwork.Reasoning reasoning, Tensor pixels, Masks masks) {
        Tensor rows = Pooling.average(pixels.slice(1, 0, Masks.PANELS), shrink, 0);
        Tensor truth = masks.chosen().matmul(rows.reshape(-1, Masks.PANELS, side * side)); // (B, mask, pixel)
        return reconstruct(reasoning, masks).minus(truth).square().mean();
    }
}
