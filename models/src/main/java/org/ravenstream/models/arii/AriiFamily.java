package org.ravenstream.models.arii;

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

/** ARII with the paper's settings, and two sizes for a CPU. */
public final class AriiFamily implements ModelFamily {
    static final String ALL_PAIRS = "all-pairs";

    static final Setting<Integer> WIDTH = Setting.integer("width", 16, 1, 256);
    static final Setting<Integer> FEATURES = Setting.integer("features", 80, 2, 256);
    static final Setting<Integer> GROUPS = Setting.integer("groups", 10, 1, 256);
    static final Setting<Integer> RULE_WIDTH = Setting.integer("rule.width", 64, 2, 1024);
    static final Setting<Boolean> MIX_RULE = Setting.flag("rule.mix", true);
    static final Setting<String> QUANTISED = Setting.choice("codebook.quantises", ALL_PAIRS, "first-pair");
    static final Setting<Integer> CODES = Setting.integer("codebook.size", 512, 2, 1024);
    static final Setting<Integer> CODE_DIMENSION = Setting.integer("codebook.dimension", 5, 1, 32);
    static final Setting<Boolean> WARM_CODEBOOK = Setting.flag("codebook.warm", false);
    static final Setting<Boolean> SECOND_ROW = Setting.flag("reasoner.r23", true);
    static final Setting<Double> COMMITMENT_WEIGHT = Setting.decimal("loss.commitment", 1, 0, 1000);

    private static final Preset PUBLISHED = ChoiceSettings.PUBLISHED.with(TrainingSettings.RATE, 0.001);
    private static final Preset TINY = PUBLISHED
            .with(ChoiceSettings.TINY)
            .with(WIDTH, 8)
            .with(RULE_WIDTH, 32)
            .with(CODES, 128)
            .with(CODE_DIMENSION, 3)
            .with(WARM_CODEBOOK, true);
    private static final Preset SMALL = PUBLISHED
            .with(ChoiceSettings.SMALL)
            .with(TrainingSettings.STEPS, 16_000)
            .with(WIDTH, 64)
            .with(FEATURES, 48)
            .with(RULE_WIDTH, 48)
            .with(MIX_RULE, false)
            .with(QUANTISED, "first-pair")
            .with(CODES, 128)
            .with(CODE_DIMENSION, 4)
            .with(WARM_CODEBOOK, true)
            .with(COMMITMENT_WEIGHT, 0.1);

    @Override
    public Domain domain() {
        return Domain.CHOICES;
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(
                        ChoiceSettings.ALL.stream(),
                        Stream.of(
                                WIDTH,
                                FEATURES,
                                GROUPS,
                                RULE_WIDTH,
                                MIX_RULE,
                                QUANTISED,
                                CODES,
                                CODE_DIMENSION,
                                WARM_CODEBOOK,
                                SECOND_ROW,
                                COMMITMENT_WEIGHT))
                .toList();
    }

    @Override
    public Map<String, Preset> presets() {
        return ImmutableMap.of("arii-tiny", TINY, "arii-small", SMALL, "arii", PUBLISHED);
    }

    @Override
    public Model create(Settings settings) {

        Parameters parameters = new Parameters();
        Arii network = new Arii(parameters, settings);
        return ChoiceModels.create(settings, parameters, network, () -> network::classify);
    }
}
