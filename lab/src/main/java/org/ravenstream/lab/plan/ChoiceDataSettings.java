package org.ravenstream.lab.plan;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ravenstream.models.Models;
import org.ravenstream.models.choice.ChoiceSettings;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.Distractors;
import org.ravenstream.puzzles.iraven.Unseen;

/** The settings that choose a run's eight-choice puzzles. */
public final class ChoiceDataSettings {
    /** The name that stands for generated puzzles, and that no import may take. */
    public static final String GENERATED = "generated";

    private static final String NONE = "none";
    private static final String ALL_CONFIGURATIONS = "all";

    private static final Setting<String> NAME = new Setting<>("dataset", GENERATED, text -> text, text -> text);

    /** What the name stood for when the run began. */
    private static final Setting<Optional<ImportedSpec>> IMPORTED = new Setting<>(
            "data.imported",
            NONE,
            text -> text.equals(NONE) ? Optional.empty() : Optional.of(ImportedSpec.parse(text)),
            spec -> spec.map(ImportedSpec::toString).orElse(NONE));

    private static final Setting<List<Configuration>> LISTED = new Setting<>(
                    ChoiceSettings.CONFIGURATIONS.key(),
                    ChoiceSettings.CONFIGURATIONS.fallback(),
                    Configuration::parse,
                    Configuration::label)
            .list(Configuration.values().length);
    private static final Setting<List<Configuration>> CONFIGURATIONS = new Setting<>(
            LISTED.key(),
            LISTED.fallback(),
            text -> text.equalsIgnoreCase(ALL_CONFIGURATIONS)
                    ? List.of(Configuration.values())
                    : LISTED.parser().apply(text).stream().sorted().toList(),
            list -> list.size() == Configuration.values().length
                    ? ALL_CONFIGURATIONS
                    : LISTED.formatter().apply(list),
            true);
    private static final Setting<Integer> PUZZLES = Setting.integer(
            "data.per-configuration", 10_000, IRavenSpec.MIN_PER_CONFIGURATION, IRavenSpec.MAX_PER_CONFIGURATION);

    private static final Setting<Unseen> UNSEEN =
            Setting.choice("data.unseen", List.of(Unseen.values()), Unseen::label);
    private static final Setting<Distractors> DISTRACTORS =
            Setting.choice("data.distractors", List.of(Distractors.values()), Distractors::label);

    private ChoiceDataSettings() {}

    static List<Setting<?>> of(Preset preset) {
        return Stream.concat(Stream.of(NAME, IMPORTED), ofGenerator(preset)).toList();
    }

    private static Stream<Setting<?>> ofGenerator(Preset preset) {
        String configurations = preset.applyTo(ChoiceSettings.CONFIGURATIONS).fallback();
        return Stream.of(
                CONFIGURATIONS.withDefault(configurations), PUZZLES, UNSEEN, DISTRACTORS, DatasetSettings.SEED);
    }

    static DatasetSpec spec(Preset preset, Settings settings) {
        Optional<ImportedSpec> imported = settings.get(IMPORTED);
        if (imported.isEmpty()) {
            return new IRavenSpec(
                    settings.get(DatasetSettings.SEED),
                    settings.get(CONFIGURATIONS),
                    settings.get(PUZZLES),
                    settings.get(UNSEEN),
                    settings.get(DISTRACTORS));
        }
        for (Setting<?> setting : ofGenerator(preset).toList()) {
            if (!settings.get(setting).equals(setting.defaultValue())) {
                throw new InvalidInputException(setting.key() + " applies only to generated puzzles; leave it out"
                        + (setting.key().equals(CONFIGURATIONS.key()) ? ", and import with --configuration" : ""));
            }
        }
        return imported.get();
    }

    /** Whether a key is the generator's, while some settings name imported puzzles. */
    static boolean isMadeMootBy(List<Assignment> given, String key) {
        return ofGenerator(Preset.DEFAULTS).anyMatch(setting -> setting.key().equals(key))
                && given.stream()
                        .anyMatch(one ->
                                one.key().equals(IMPORTED.key()) && !one.value().equals(NONE));
    }

    /**
     * Adds what a dataset's name stands for to the settings of a model, if they name one.
     *
     * @param imported the log's datasets by name, which are asked for only if they are needed
     */
    public static List<Assignment> resolveName(
            String model, List<Assignment> given, Supplier<Map<String, ImportedSpec>> imported) {
        Optional<Assignment> named = Streams.findLast(
                given.stream().filter(assignment -> assignment.key().equals(NAME.key())));
        if (named.isEmpty()) {
            return given;
        }
        String origin = named.get().origin();
        if (Models.domain(model) != Domain.CHOICES) {
            throw new InvalidInputException(origin + ": " + model
                    + " learns from matrices, not from pictures; for a file of them, give --train");
        }
        String name = named.get().value().strip();
        String value = name.equals(GENERATED)
                ? NONE
                : find(name, imported.get(), origin).toString();
        return Stream.concat(given.stream(), Stream.of(new Assignment(IMPORTED.key(), value, origin)))
                .toList();
    }

    private static ImportedSpec find(String name, Map<String, ImportedSpec> imported, String origin) {
        ImportedSpec spec = imported.get(name);
        if (spec == null) {
            throw new InvalidInputException(origin + ": there is no dataset '" + name + "'; "
                    + (imported.isEmpty()
                            ? "take it in with raven import --dataset PATH"
                            : Suggestions.cure(name, imported.keySet())));
        }
        if (spec.train() == 0) {
            throw new InvalidInputException(
                    origin + ": '" + name + "' has no training puzzles; import it with its train files");
        }
        return spec;
    }
}
