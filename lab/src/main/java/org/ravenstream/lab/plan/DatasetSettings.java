package org.ravenstream.lab.plan;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.rules.RuleSet;

/** The settings that choose a run's dataset. */
public final class DatasetSettings {
    private static final MatrixSpec DEFAULT = MatrixSpec.DEFAULT;

    public static final Setting<Integer> PER_RULE =
            Setting.integer("per-rule", DEFAULT.perRule(), 1, MatrixSpec.MAX_PER_RULE);
    static final Setting<RuleSet> HELD_OUT =
            new Setting<>("held-out", DEFAULT.heldOut().toString(), RuleSet::parse, RuleSet::toString);
    static final Setting<RuleSet> RULES = new Setting<>(
            "rules", "all", RuleSet::parse, rules -> rules.equals(RuleSet.ALL) ? "all" : rules.toString());
    static final Setting<String> OBJECTS = Setting.choice("data.objects", "many", "one");
    static final Setting<Long> SEED = Setting.seed("data.seed");
    static final Setting<Integer> TEST_PER_RULE =
            Setting.integer("data.test-per-rule", DEFAULT.testPerRule(), 1, 25_000);

    private static final String GENERATED = "generated";

    /** {@code --train} sets it. */
    static final Setting<Optional<Supplied>> TRAIN = new Setting<>(
            "data.train",
            GENERATED,
            text -> text.equalsIgnoreCase(GENERATED) ? Optional.empty() : Optional.of(Supplied.parse(text)),
            supplied -> supplied.map(Supplied::toString).orElse(GENERATED));

    public static final List<Setting<?>> OF_MATRICES =
            List.of(PER_RULE, RULES, HELD_OUT, OBJECTS, SEED, TEST_PER_RULE, TRAIN);

    private DatasetSettings() {}

    static List<Setting<?>> of(String model) {
        return switch (Models.domain(model)) {
            case MATRICES -> OF_MATRICES;
            case CHOICES -> ChoiceDataSettings.of(Models.preset(model));
        };
    }

    static DatasetSpec spec(String model, Settings settings) {
        return switch (Models.domain(model)) {
            case MATRICES -> matrices(settings);
            case CHOICES -> ChoiceDataSettings.spec(Models.preset(model), settings);
        };
    }

    public static MatrixSpec matrices(Settings settings) {
        return new MatrixSpec(
                settings.get(SEED),
                settings.get(PER_RULE),
                settings.get(HELD_OUT),
                settings.get(TEST_PER_RULE),
                settings.get(TRAIN),
                settings.get(RULES),
                settings.get(OBJECTS).equals("one"));
    }
}
