package org.ravenstream.models.optimisers;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** Builds the optimiser that a run's settings describe. */
@API(status = API.Status.STABLE)
public final class Optimisers {
    private Optimisers() {}

    /**
     * Adam on everything or, if Muon has a rate, Muon on the hidden matrices and Adam on the rest.
     *
     * @param hiddenMatrices the parameters that map hidden vectors to hidden vectors
     */
    public static Optimiser of(List<Parameter> parameters, List<Parameter> hiddenMatrices, Settings settings) {
        double muonRate = settings.get(TrainingSettings.MUON_RATE);
        List<Parameter> forMuon = muonRate > 0 ? hiddenMatrices : List.of();
        List<Parameter> forAdam = parameters.stream()
                .filter(parameter -> parameter.trainable() && !forMuon.contains(parameter))
                .toList();
        return new Muon(forMuon, muonRate).and(adam(forAdam, settings.get(TrainingSettings.RATE), settings));
    }

    /** The run's Adam, at a rate of its own. */
    @API(status = API.Status.INTERNAL)
    public static Optimiser adam(List<Parameter> parameters, double rate, Settings settings) {
        return new Adam(
                parameters,
                rate,
                settings.get(TrainingSettings.BETA2),
                settings.get(TrainingSettings.EPSILON),
                settings.get(TrainingSettings.WEIGHT_DECAY));
    }
}
