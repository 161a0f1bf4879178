package org.ravenstream.models.edm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Norm;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** The UNet of Song et al. (2021) at sides of 9, 3 and 1, with the tensor names of the paper's code. */
final class UNet implements GridNetwork {
    private static final int GRID = 9;
    private static final int CHANNELS = 3;

    /** One side's blocks, after the block that resamples to it, if any. */
    private record Stage(int side, List<UNetBlock> entry, List<UNetBlock> blocks) {}

    private final Parameters parameters = new Parameters();
    private final int width;
    private final Resampling resampling;
    private final UNetBlock.Context context;
    private final Optional<Linear> labelMap;
    private final Linear timeIn;
    private final Linear timeOut;
    private final Convolution stem;
    private final List<UNetBlock> encoder = new ArrayList<>();
    private final List<Stage> decoder = new ArrayList<>();
    private final Norm headNorm;
    private final Convolution head;

    UNet(int width, int depth, Resampling resampling, double dropout, int labels) {
        this.width = width;
        this.resampling = resampling;
        context = new UNetBlock.Context(parameters, 4 * width, dropout);
        labelMap = labels > 1 ? Optional.of(Linear.xavier(parameters, "map_label", labels, width)) : Optional.empty();
        // Unused, but PyTorch expects it in a checkpoint.
        parameters.addFrozen("map_augment.weight", Initialiser.ZEROS, width, 9);
        timeIn = Linear.xavier(parameters, "map_layer0", width, 4 * width);
        timeOut = Linear.xavier(parameters, "map_layer1", 4 * width, 4 * width);
        stem = Convolution.of(parameters, "enc.9x9_conv", CHANNELS, width, 3, 1);
        buildEncoder(depth);
        buildDecoder(depth);
        headNorm = UNetBlock.norm(parameters, "dec.9x9_aux_norm", width);
        head = Convolution.of(parameters, "dec.9x9_aux_conv", width, CHANNELS, 3, UNetBlock.NEAR_ZERO);
    }

    private void buildEncoder(int depth) {
        int channels = width;
        for (int side = GRID, outputs = width; side >= 1; side /= Resampling.FACTOR, outputs *= 2) {
            if (side < GRID) {
                encoder.add(resampled(name("enc", side, "down"), channels, side, resampling::down));
            }
            for (int i = 0; i < depth; i++) {
                encoder.add(plain(name("enc", side, "block" + i), channels, outputs, side, side > 1));
                channels = outputs;
            }
        }
    }

    private void buildDecoder(int depth) {
        Deque<Integer> skips = new ArrayDeque<>(List.of(width));
        encoder.forEach(block -> skips.push(block.outputs()));
        int channels = 4 * width;
        for (int side = 1, outputs = channels; side <= GRID; side *= Resampling.FACTOR, outputs /= 2) {
            List<UNetBlock> entry = side == 1
                    ? List.of(
                            plain("dec.1x1_in0", channels, channels, 1, true),
                            plain("dec.1x1_in1", channels, channels, 1, false))
                    : List.of(up(side, channels));
            List<UNetBlock> blocks = new ArrayList<>();
            for (int i = 0; i <= depth; i++) {
                blocks.add(plain(
                        name("dec", side, "block" + i), channels + skips.pop(), outputs, side, side > 1 && i == depth));
                channels = outputs;
            }
            decoder.add(new Stage(side, entry, blocks));
        }
    }

    private UNetBlock plain(String name, int inputs, int outputs, int side, boolean attends) {
        return new UNetBlock(context, name, inputs, outputs, side, Optional.empty(), attends);
    }

    private UNetBlock up(int side, int channels) {
        int below = side / Resampling.FACTOR;
        return resampled(
                name("dec", side, "up"), channels, resampling.sideAfterUp(below), x -> resampling.up(x, below));
    }

    private UNetBlock resampled(String name, int channels, int side, UnaryOperator<Tensor> resampler) {
        return new UNetBlock(context, name, channels, channels, side, Optional.of(resampler), false);
    }

    private static String name(String half, int side, String block) {
        return half + "." + side + "x" + side + "_" + block;
    }

    List<Parameter> parameters() {
        return parameters.toList();
    }

    List<Parameter> hiddenMatrices() {
        return blocks().flatMap(block -> block.hiddenMatrices().stream()).toList();
    }

    /** Every block; the paper probes those that go down, the bottleneck, and those that go up. */
    Layers layers() {
        List<String> all = blocks().map(UNetBlock::name).toList();
        return new Layers(
                all, all.stream().filter(name -> !name.contains("block")).toList());
    }

    private Stream<UNetBlock> blocks() {
        return Stream.concat(
                encoder.stream(),
                decoder.stream().flatMap(stage -> Stream.concat(stage.entry().stream(), stage.blocks().stream())));
    }

    @Override
    public Output predict(Tensor x, Tensor time) {
        Tensor embedding = embed(time);
        Tensor h = stem.apply(x, GRID);
        Deque<Tensor> skips = new ArrayDeque<>(List.of(h));
        for (UNetBlock block : encoder) {
            h = block.apply(h, embedding);
            skips.push(h);
        }
        for (Stage stage : decoder) {
            for (UNetBlock block : stage.entry()) {
                h = block.apply(h, embedding);
            }
            h = stage.side() > 1 ? resampling.stretch(h, stage.side()) : h;
            for (UNetBlock block : stage.blocks()) {
                h = block.apply(Tensor.concat(1, h, skips.pop()), embedding);
            }
        }
        return new Output(
                head.apply(UNetBlock.normalise(headNorm, h).silu(), GRID).asFloat(), Optional.empty());
    }

    private Tensor embed(Tensor time) {
        Trace trace = time.trace();
        int half = width / 2;
        Tensor angles = time.unsqueeze(1)
                .times(trace.constant(Array.tabulate(List.of(half), i -> Math.pow(10_000, -(double) i / (half - 1)))));
        Tensor waves = Tensor.concat(-1, angles.sin(), angles.cos());
        Tensor input = labelMap.map(map -> waves.plus(labelVectors(map, trace))).orElse(waves);
        return timeOut.apply(timeIn.apply(input).silu()).silu();
    }

    /** The map of one-hot labels, which the paper's code scales to unit variance. */
    private static Tensor labelVectors(Linear map, Trace trace) {
        int labels = map.weight().shape().get(1);
        return map.weight()
                .in(trace)
                .transpose() // (label, width)
                .lookUp(Condition.labels(trace))
                .times(Math.sqrt(labels))
                .plus(requireNonNull(map.bias()).in(trace));
    }
}
