package org.ravenstream.models.choice;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.forward.Input;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;
import org.ravenstream.puzzles.pictures.Pictures;

/**
 * ARII's loss (Zhang et al. 2022). L_re is the mean cross-entropy of the network's opinions, L_vq is its own penalty if
 * it has a codebook, and L_ir is the {@link Inferrer}'s.
 *
 * <pre>L = λ_re·L_re + λ_vq·L_vq + λ_ir·L_ir</pre>
 */
record ChoiceLoss(ChoiceNetwork network, Optional<Inferrer> inferrer, Settings settings)
        implements ChoiceObjective, Forward.Source {
    static final String PIXELS = "pixels";
    static final String MASKS = "masks";

    private static final String TARGETS = "targets";

    @Override
    public int side() {
        return settings.get(ChoiceSettings.SIDE);
    }

    /** (puzzle, panel, row, column), from 0 for black to 1. */
    Array pixels(List<Pictures> batch) {
        int side = side();
        int each = Pictures.PANELS * side * side;
        float[] values = new float[Math.multiplyExact(batch.size(), each)];
        for (int puzzle = 0; puzzle < batch.size(); puzzle++) {
            checkArgument(batch.get(puzzle).side() == side, "the pictures do not have the side %s", side);
            byte[] pixels = batch.get(puzzle).pixels();
            for (int pixel = 0; pixel < each; pixel++) {
                values[puzzle * each + pixel] = Byte.toUnsignedInt(pixels[pixel]) / (float) Pictures.WHITE;
            }
        }
        return Array.of(values, batch.size(), Pictures.PANELS, side, side);
    }

    @Override
    public Map<String, Array> inputs(List<ChoicePuzzle> batch, RandomGenerator random) {
        return Map.of(
                PIXELS, pixels(Lists.transform(batch, ChoicePuzzle::pictures)),
                TARGETS,
                        Array.tabulate(
                                List.of(batch.size()),
                                puzzle -> batch.get(puzzle).target()),
                MASKS,
                        settings.get(ChoiceSettings.MASKS) == 1
                                ? Masks.oneAtRandom(batch.size(), random)
                                : Masks.all(batch.size()));
    }

    @Override
    public Tensor loss(Trace trace) {
        Tensor pixels = trace.input(PIXELS);
        ChoiceNetwork.Reasoning reasoning =
                network.read(pixels, inferrer.filter(Decoder.class::isInstance).isPresent());
        double lambdaRe = settings.get(ChoiceSettings.REASONING_WEIGHT);
        double lambdaIr = settings.get(ChoiceSettings.INFERENCE_WEIGHT);
        Tensor re = reasoning.scores().stream()
                .map(scores -> scores.crossEntropy(trace.input(TARGETS)))
                .reduce(Tensor::plus)
                .orElseThrow()
                .times(lambdaRe / reasoning.scores().size());
        Optional<Tensor> ir = inferrer.map(one -> one.loss(
                        reasoning, pixels, new Masks(trace.input(MASKS), settings.get(ChoiceSettings.MASKS)))
                .times(lambdaIr));
        return Stream.concat(reasoning.penalty().stream(), ir.stream()).reduce(re, Tensor::plus);
    }

    @Override
    public Forward forward() {
        Input pixels = Input.floats(
                PIXELS,
                List.of(Pictures.PANELS, side(), side()),
                "the eight context panels and then the candidates, from 0 for black to 1");
        return new Forward(List.of(pixels), this::outputs, Optional.empty());
    }

    private Map<String, Tensor> outputs(Trace trace) {
        ChoiceNetwork.Reasoning reasoning = network.read(trace.input(PIXELS), false);
        Map<String, Tensor> outputs = new LinkedHashMap<>();
        outputs.put("probabilities", reasoning.probabilities());
        outputs.put("scores", Tensor.stack(1, reasoning.scores())); // (B, opinion, candidate)
        reasoning.codes().ifPresent(codes -> outputs.put("codes", codes));
        return outputs;
    }
}
