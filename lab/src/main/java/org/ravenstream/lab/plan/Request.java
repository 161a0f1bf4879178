package org.ravenstream.lab.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.generator.ImportedSpec;

/**
 * What a user asks for, before anything is checked.
 *
 * @param settings later ones override earlier ones
 * @param recipes further ones, each written like {@code ddim:steps=5,10}
 * @param file matrices to train on, in place of generated ones
 * @param hints how to read that file
 */
public record Request(
        String name, String model, List<Assignment> settings, List<String> recipes, Optional<Path> file, Hints hints) {
    public static Request of(String name, String model) {
        return new Request(name, model, List.of(), List.of(), Optional.empty(), Hints.NONE);
    }

    /** The value is written as a user would write it. */
    public Request with(String key, Object value) {
        List<Assignment> more = new ArrayList<>(settings);
        more.add(new Assignment(key, value.toString(), key));
        return new Request(name, model, more, recipes, file, hints);
    }

    /**
     * Checks all that does not depend on the log's runs.
     *
     * @param imported the log's datasets by name, which are asked for only if the settings name one
     */
    public RunPlan plan(Supplier<Map<String, ImportedSpec>> imported) throws IOException {
        String preset = model.toLowerCase(Locale.ROOT);
        if (file.isPresent() && Models.domain(preset) != Domain.MATRICES) {
            throw new InvalidInputException(
                    "--train: " + preset + " learns from pictures; use raven import --dataset, and then --dataset");
        }
        Optional<OwnTrainingSet> own = trainingSet();
        RunPlan plan = RunPlan.of(
                name,
                preset,
                ChoiceDataSettings.resolveName(
                        preset, own.map(OwnTrainingSet::settings).orElseGet(this::given), imported));
        return new RunPlan(plan.request(), plan.dataset(), plan.model(), own);
    }

    private Optional<OwnTrainingSet> trainingSet() throws IOException {
        return file.isEmpty() ? Optional.empty() : Optional.of(OwnTrainingSet.read(file.get(), hints, given()));
    }

    private List<Assignment> given() {
        return Stream.concat(settings.stream(), RecipeFlag.parse(recipes).stream())
                .toList();
    }
}
