package org.ravenstream.models.sequence;

import com.google.common.collect.Range;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.forward.Input;
import org.ravenstream.models.probe.Representation;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;

/** L = −mean log p(slotᵢ | the slots before i), all in one pass. */
record NextSlot(Vocabulary vocabulary, SequenceNetwork network)
        implements MatrixObjective, Representation, Forward.Source {
    static final int SLOTS = Matrix.PANELS * Matrix.SLOTS;

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        return Map.of();
    }

    @Override
    public Tensor loss(Tensor cells) {
        Tensor slots = slots(cells);
        return vocabulary.loss(states(slots.slice(1, 0, SLOTS - 1)), slots);
    }

    @Override
    public Map<String, Array> inputsAt(List<Matrix> matrices, double time) {
        return Map.of("cells", Array.ofCells(matrices));
    }

    @Override
    public void trace(Trace trace) {
        states(slots(trace.input("cells")));
    }

    @Override
    public Forward forward() {
        Input slots = new Input(
                "slots",
                Input.Kind.PREFIX,
                List.of(SLOTS, Vocabulary.CHANNELS),
                Channel.ALL.stream()
                        .map(channel -> Range.closed((int) Matrix.EMPTY, channel.valueCount() - 1))
                        .toList(),
                "matrices in the sequence layout, as encode(matrices) returns them, or their first slots");
        return new Forward(
                List.of(slots),
                trace -> vocabulary.namedLogits(states(trace.input(slots.name()))),
                Optional.of(matrices -> Map.of(
                        slots.name(),
                        Array.of(Array.ofCells(matrices).values(), matrices.size(), SLOTS, Vocabulary.CHANNELS))));
    }

    /** The start's state, and then one for each slot. */
    Tensor states(Tensor slots) {
        return network.states(vocabulary.embedFromStart(slots), SequenceNetwork.Cache.NONE);
    }

    static Tensor slots(Tensor cells) {
        return cells.reshape(-1, SLOTS, Vocabulary.CHANNELS); // (B, slot, channel)
    }
}
