package org.ravenstream.models.sran;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ravenstream.models.choice.PictureEncoder;
import org.ravenstream.models.layers.BatchNorm;
import org.ravenstream.models.layers.Conv;
import org.ravenstream.models.layers.NormedConv;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Pooling;
import org.ravenstream.models.tensor.Tensor;

/** A ResNet of basic blocks in four stages, without its classifier, and with torchvision's names. */
final class ResNet implements PictureEncoder {
    private static final int STAGES = 4;

    private record Block(NormedConv first, NormedConv second, Optional<NormedConv> shortcut) {
        Tensor apply(Tensor x) {
            return second.apply(first.apply(x).reluInPlace())
                    .plus(shortcut.map(own -> own.apply(x)).orElse(x))
                    .reluInPlace();
        }
    }

    private final Parameters parameters;
    private final String name;
    private final NormedConv stem;
    private final List<Block> blocks = new ArrayList<>();

    /** With a width of 64 and two blocks to a stage, this is ResNet-18. */
    ResNet(Parameters parameters, String name, int inputs, int width, int blocksPerStage) {
        this.parameters = parameters;
        this.name = name;
        stem = normed("conv1", "bn1", inputs, width, 7, 2);
        int channels = width;
        for (int stage = 0; stage < STAGES; stage++) {
            for (int block = 0; block < blocksPerStage; block++) {
                blocks.add(block("layer" + (stage + 1) + "." + block + ".", channels, width << stage));
                channels = width << stage;
            }
        }
    }

    static int outputs(int width) {
        return width << (STAGES - 1);
    }

    @Override
    public Tensor apply(Tensor pictures) {
        Tensor x = Pooling.max(stem.apply(pictures).reluInPlace(), 3, 2, 1);
        for (Block block : blocks) {
            x = block.apply(x);
        }
        return x.mean(2, 3);
    }

    private Block block(String prefix, int inputs, int outputs) {
        int stride = outputs / inputs;
        return new Block(
                normed(prefix + "conv1", prefix + "bn1", inputs, outputs, 3, stride),
                normed(prefix + "conv2", prefix + "bn2", outputs, outputs, 3, 1),
                stride == 1
                        ? Optional.empty()
                        : Optional.of(
                                normed(prefix + "downsample.0", prefix + "downsample.1", inputs, outputs, 1, stride)));
    }

    private NormedConv normed(String convolution, String norm, int inputs, int outputs, int kernel, int stride) {
        return new NormedConv(
                Conv.unbiased(parameters, name + "." + convolution, inputs, outputs, kernel, stride),
                BatchNorm.of(parameters, name + "." + norm, outputs, BatchNorm.USUAL_EPSILON));
    }
}
