package org.ravenstream.models.choice;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.settings.Settings;

/** Puts a network for eight-choice puzzles together with its inferrer, loss, optimiser and solver. */
public final class ChoiceModels {
    private ChoiceModels() {}

    /**
     * Completes a model. The inferrer's parameters come last, so a seed starts the network alike with and without it.
     *
     * @param classifier makes the classification inferrer, if the settings ask for it
     */
    public static Model create(
            Settings settings, Parameters parameters, ChoiceNetwork network, Supplier<Inferrer> classifier) {
        // Muon is not given the inferrer's one large matrix, which would take it longer than the rest of a step.
        List<Parameter> matrices = matricesOf(parameters, settings);
        String kind = settings.get(ChoiceSettings.INFERRER);
        Optional<Decoder> decoder = kind.equals(ChoiceSettings.GENERATIVE)
                ? Optional.of(new Decoder(parameters, network, settings))
                : Optional.empty();
        Optional<Inferrer> inferrer = kind.equals(ChoiceSettings.CLASSIFICATION)
                ? Optional.of(classifier.get())
                : decoder.map(Inferrer.class::cast);
        return assemble(new ChoiceLoss(network, inferrer, settings), decoder, parameters, matrices);
    }

    public static Model withoutInferrer(Settings settings, Parameters parameters, ChoiceNetwork network) {
        return assemble(
                new ChoiceLoss(network, Optional.empty(), settings),
                Optional.empty(),
                parameters,
                matricesOf(parameters, settings));
    }

    private static Model assemble(
            ChoiceLoss loss, Optional<Decoder> decoder, Parameters parameters, List<Parameter> matrices) {
        List<Parameter> all = parameters.toList();
        return new Model(all, loss, Optimisers.of(all, matrices, loss.settings()), List.of(new Chooser(loss, decoder)));
    }

    private static List<Parameter> matricesOf(Parameters parameters, Settings settings) {
        Set<Integer> ranks = settings.get(ChoiceSettings.MUON_CONVOLUTIONS) ? Set.of(2, 4) : Set.of(2);
        return parameters.toList().stream()
                .filter(parameter -> parameter.trainable()
                        && ranks.contains(parameter.shape().size()))
                .toList();
    }
}
