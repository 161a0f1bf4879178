package org.ravenstream.models.sequence;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Slots as tokens: the way into a sequence network, and the way out, with the tensor names of the paper's code.
 *
 * <p>The paper's model has a head for each channel, and so draws a slot's three values independently. A joint head
 * has a class for each triple.
 */
final class Vocabulary {
    static final int CHANNELS = Channel.ALL.size();

    /** Predicts some channels as one class, whose digits are their values plus 1. */
    record Head(List<Channel> channels, Linear linear) {
        int classes() {
            return classesOf(channels);
        }

        /** Writes a class's values into the slot that starts at a cell. */
        void write(int chosen, byte[] cells, int slotAt) {
            int rest = chosen;
            for (Channel channel : Lists.reverse(channels)) {
                cells[slotAt + channel.index()] = (byte) (rest % tokensOf(channel) - 1);
                rest /= tokensOf(channel);
            }
        }

        private Tensor classOf(List<Tensor> tokens) {
            Tensor number = tokens.get(channels.get(0).index());
            for (Channel channel : channels.subList(1, channels.size())) {
                number = number.times(tokensOf(channel)).plus(tokens.get(channel.index()));
            }
            return number;
        }
    }

    private final int width;
    private final Condition start;
    private final List<Parameter> embeddings = new ArrayList<>();
    private final List<Head> heads = new ArrayList<>();

    Vocabulary(Parameters parameters, int width, boolean joint, int labels) {
        this.width = width;
        // A conditional network of the paper's has one row more than it has labels.
        start = new Condition(
                parameters.add("context_embed.weight", Initialiser.normal(1), labels > 1 ? labels + 1 : 1, width));
        for (Channel channel : Channel.ALL) {
            String name = (joint ? "joint" : "sep") + "_word_embed.embedding" + (channel.index() + 1) + ".weight";
            embeddings.add(parameters.add(name, Initialiser.normal(1), tokensOf(channel), width / CHANNELS));
        }
        if (joint) {
            heads.add(head(parameters, "joint_lmhead", Channel.ALL, width));
        } else {
            Channel.ALL.forEach(channel -> heads.add(head(
                    parameters, "multi_lmhead.lmhead" + (channel.index() + 1), List.of(channel), width / CHANNELS)));
        }
    }

    private static Head head(Parameters parameters, String name, List<Channel> channels, int inputs) {
        return new Head(channels, Linear.of(parameters, name, inputs, classesOf(channels)));
    }

    private static int tokensOf(Channel channel) {
        return channel.valueCount() + 1;
    }

    private static int classesOf(List<Channel> channels) {
        return channels.stream().mapToInt(Vocabulary::tokensOf).reduce(1, Math::multiplyExact);
    }

    List<Head> heads() {
        return heads;
    }

    /** (matrix, slot, channel) to (matrix, slot, width). */
    Tensor embed(Tensor slots) {
        List<Tensor> tokens = tokens(slots);
        return Tensor.concat(
                -1,
                IntStream.range(0, CHANNELS)
                        .mapToObj(i -> embeddings.get(i).in(slots.trace()).lookUp(tokens.get(i)))
                        .toArray(Tensor[]::new));
    }

    /** The start vector and then the slots. */
    Tensor embedFromStart(Tensor slots) {
        return Tensor.concat(1, start.in(slots.trace()).unsqueeze(1), embed(slots));
    }

    /** Each head's logits for the next slot, as (state, class). */
    List<Tensor> logits(Tensor states) {
        return applyHeads(states.reshape(-1, width)); // (B·T, D)
    }

    /** The same as (matrix, token, class), named for their channels if each has a head. */
    Map<String, Tensor> namedLogits(Tensor states) {
        List<Tensor> logits = applyHeads(states);
        return heads.size() == 1
                ? Map.of("logits", logits.get(0))
                : Channel.ALL.stream()
                        .collect(ImmutableMap.toImmutableMap(
                                channel -> channel.label() + "_logits", channel -> logits.get(channel.index())));
    }

    private List<Tensor> applyHeads(Tensor states) {
        List<Tensor> parts = states.chunks(heads.size(), -1); // each (…, D / heads)
        return IntStream.range(0, heads.size())
                .mapToObj(i -> heads.get(i).linear().apply(parts.get(i)))
                .toList();
    }

    /** The sum of the heads' mean cross-entropies, where each state predicts the slot in its place. */
    Tensor loss(Tensor states, Tensor slots) {
        List<Tensor> logits = logits(states);
        List<Tensor> tokens = tokens(slots.reshape(-1, CHANNELS)); // each (B·T)
        return IntStream.range(0, heads.size())
                .mapToObj(i -> logits.get(i).crossEntropy(heads.get(i).classOf(tokens)))
                .reduce(Tensor::plus)
                .orElseThrow();
    }

    private static List<Tensor> tokens(Tensor slots) {
        return slots.plus(-Matrix.EMPTY).unbind(CHANNELS, -1);
    }
}
