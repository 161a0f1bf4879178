package org.ravenstream.models.sran;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
import org.ravenstream.puzzles.InvalidInputException;

/** SRAN with its authors' settings, and two sizes for a CPU. Each can be given ARII's generative inferrer. */
public final class SranFamily implements ModelFamily {
    static final Setting<Integer> WIDTH = Setting.integer("width", 64, 1, 256);
    static final Setting<Integer> DEPTH = Setting.integer("depth", 2, 1, 8);
    /** The encoders of rows and of pairs see the pictures at their side over this. */
    static final Setting<Integer> STACK_SHRINK = Setting.integer("stack.shrink", 1, 1, 8);
    // A ResNet's follow from its width.
    static final Setting<Integer> STACK_WIDTH = Setting.integer("stack.width", 16, 1, 256);
    static final Setting<Integer> FEATURES = Setting.integer("features", 64, 2, 256);
    static final Setting<Double> DROPOUT = Setting.decimal("dropout", 0.5, 0, 0.9);

    /** PGM's rules may run down the columns. */
    static final Setting<Boolean> COLUMNS = Setting.flag("columns", false);

    private static final Preset PUBLISHED = ChoiceSettings.PUBLISHED
            .with(ChoiceSettings.SIDE, 224)
            .with(ChoiceSettings.INFERRER, ChoiceSettings.NONE)
            .with(ChoiceSettings.DECODER_SHRINK, 4);
    private static final Preset TINY =
            PUBLISHED.with(ChoiceSettings.TINY).with(WIDTH, 8).with(DEPTH, 1).with(DROPOUT, 0);
    private static final Preset SMALL = PUBLISHED
            .with(ChoiceSettings.SMALL)
            .with(TrainingSettings.STEPS, 8500)
            .with(TrainingSettings.MUON_RATE, 0.005)
            .with(STACK_WIDTH, 8)
            .with(STACK_SHRINK, 2)
            .with(DROPOUT, 0);

    @Override
    public Domain domain() {
        return Domain.CHOICES;
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(
                        ChoiceSettings.ALL.stream(),
                        Stream.of(WIDTH, DEPTH, STACK_SHRINK, STACK_WIDTH, FEATURES, DROPOUT, COLUMNS))
                .toList();
    }

    @Override
    public Map<String, Preset> presets() {
        return ImmutableMap.of("sran-tiny", TINY, "sran-small", SMALL, "sran", PUBLISHED);
    }

    @Override
    public Model create(Settings settings) {
        Parameters parameters = new Parameters();
        return ChoiceModels.create(settings, parameters, new Sran(parameters, settings), () -> {
            throw new InvalidInputException("SRAN has no classification inferrer; give inferrer=generative or none");
        });
    }
}
