package org.ravenstream.models.blind;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.choice.ChoiceModels;
import org.ravenstream.models.choice.ChoiceSettings;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.Domain;

/** The control of a dataset: whatever it scores above chance can be had without any reasoning. */
public final class BlindFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 64, 1, 256);
    private static final Preset PRESET =
            ChoiceSettings.PUBLISHED.with(ChoiceSettings.SMALL).with(TrainingSettings.STEPS, 4000);

    @Override
    public Domain domain() {
        return Domain.CHOICES;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ChoiceSettings.SIDE, ChoiceSettings.MUON_CONVOLUTIONS, WIDTH);
    }

    @Override
    public Map<String, Preset> presets() {
        return Map.of("candidates-only", PRESET);
    }

    @Override
    public Model create(Settings settings) {
        Parameters parameters = new Parameters();
        return ChoiceModels.withoutInferrer(
                settings,
                parameters,
                new CandidatesOnly(parameters, settings.get(ChoiceSettings.SIDE), settings.get(WIDTH)));
    }
}
