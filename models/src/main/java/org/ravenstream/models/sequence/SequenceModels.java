package org.ravenstream.models.sequence;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.probe.Probe;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.InvalidInputException;

/** Gives a causal network the paper's embeddings and heads, their loss, autoregressive solvers and probes. */
@API(status = API.Status.STABLE)
public final class SequenceModels {
    public static final Setting<String> HEAD = Setting.choice("head", "independent", "joint");

    /** For a CPU: the joint head, and sampled answers, since a weak model's likeliest slot is always empty. */
    public static final Preset QUICK = Probe.QUICK.with(HEAD, "joint").with(Autoregressive.COMPLETION_TEMPERATURE, 1);

    private SequenceModels() {}

    /** The settings include {@link #HEAD}, and the network adds its weights to the parameters that it is given. */
    public static Model create(Settings settings, int width, Function<Parameters, SequenceNetwork> body) {
        if (width % Vocabulary.CHANNELS != 0) {
            throw new InvalidInputException("a width of " + width + " does not divide; give a multiple of 3");
        }
        Parameters parameters = new Parameters();
        Vocabulary vocabulary =
                new Vocabulary(parameters, width, settings.get(HEAD).equals("joint"), Condition.labelCount(settings));
        SequenceNetwork network = body.apply(parameters);
        NextSlot task = new NextSlot(vocabulary, network);
        Autoregressive decoder = new Autoregressive(vocabulary, network);
        return new Model(
                parameters.toList(),
                task,
                Optimisers.of(parameters.toList(), network.hiddenMatrices(), settings),
                List.of(
                        decoder.generating(),
                        decoder.completing(),
                        new Probe(task, Layers.ofBlocks(network.depth()), Optional.empty())));
    }
}
