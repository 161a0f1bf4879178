package org.ravenstream.models.forward;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * How a user calls a network.
 *
 * @param inputs in the order of the call, without the labels
 * @param outputs traces the pass, which marks its layers, and names its results in order
 * @param encoder makes the first input's arrays of clean matrices, unless the network reads pictures
 */
public record Forward(
        List<Input> inputs,
        Function<Trace, Map<String, Tensor>> outputs,
        Optional<Function<List<Matrix>, Map<String, Array>>> encoder) {
    private static final String CELLS = "cells";

    /** An objective that can show its network. */
    public interface Source {
        Forward forward();
    }

    /** A plugin's own objective hides its network, so its pass ends in the loss. */
    public static Forward of(Model model) {
        if (model.objective() instanceof Source source) {
            return source.forward();
        }
        MatrixObjective objective = model.objective(MatrixObjective.class);
        return ofTokens(
                matrices -> {
                    Map<String, Array> arrays = new HashMap<>(objective.inputs(matrices, Seeds.random(0)));
                    arrays.put(CELLS, Array.ofCells(matrices));
                    return arrays;
                },
                trace -> Map.of("loss", objective.loss(trace.input(CELLS))));
    }

    /** A network whose inputs only Java can make. They come with labels of 0, which also count the matrices. */
    public static Forward ofTokens(
            Function<List<Matrix>, Map<String, Array>> encoder, Function<Trace, Map<String, Tensor>> outputs) {
        return new Forward(
                List.of(new Input("tokens", Input.Kind.TOKENS, List.of(), List.of(), "what encode(matrices) returns")),
                outputs,
                Optional.of(matrices ->
                        Condition.withLabels(encoder.apply(matrices), Collections.nCopies(matrices.size(), 0))));
    }

    public Map<String, Array> encode(List<Matrix> matrices) {
        if (matrices.isEmpty()) {
            throw new InvalidInputException("there are no matrices to encode; give at least one");
        }
        return encoder.orElseThrow(() -> new InvalidInputException(
                        "this network reads pictures, and no matrices; give it the pixels themselves"))
                .apply(matrices);
    }
}
