package org.ravenstream.lab.plan;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.events.RunRequest;

/** Plans a run that is trained elsewhere. */
public final class ImportPlan {
    private static final String UNNAMED_MODEL = "external";

    private ImportPlan() {}

    /** A model that is not a preset is only a label, and has no settings of its own. */
    public static RunRequest request(String name, Optional<String> model, List<Assignment> given) {
        RunPlan.checkName(name);
        String label = labelOf(model.orElse(UNNAMED_MODEL));
        RunPlan.checkName(label);
        RunRequest.Builder request;
        if (Models.names().contains(label)) {
            if (Models.domain(label) != Domain.MATRICES) {
                throw new InvalidInputException("--model: only runs on matrices can be imported, and " + label
                        + " answers from pictures; give another label");
            }
            request = RunRequest.newBuilder(RunPlan.of(name, label, given).request());
        } else {
            Settings settings = Settings.resolve(
                    Stream.concat(DatasetSettings.OF_MATRICES.stream(), Stream.of(TrainingSettings.SEED))
                            .toList(),
                    given);
            request = RunRequest.newBuilder()
                    .setName(name)
                    .setModel(label)
                    .setDataset(DatasetRequests.of(DatasetSettings.matrices(settings))
                            .getDataset())
                    .setSettings(settings.values())
                    .setChosen(given.stream()
                            .map(Assignment::key)
                            .distinct()
                            .sorted()
                            .toList());
        }
        // It stands at step 0 until something is brought in.
        return request.setImported(true)
                .setCheckpointSteps(List.of(0L))
                .setOrders(List.of())
                .setKeepResumeState(false)
                .setKeepEvery(1)
                .build();
    }

    /** The run to add to, unless it is trained here or disagrees with whatever was given. */
    public static ImportedRun continued(Run run, Optional<String> model, List<Assignment> given) {
        if (!(run instanceof ImportedRun imported)) {
            throw new InvalidInputException("the run '" + run.name() + "' is trained here; give another --name");
        }
        RunRequest theirs = run.request();
        if (model.filter(label -> !labelOf(label).equals(theirs.getModel())).isPresent()) {
            throw exists(run, "model=" + theirs.getModel());
        }

        Map<String, String> ours = request(
                        run.name(),
                        Optional.of(theirs.getModel()),
                        Stream.concat(Lineage.recorded(run), given.stream()).toList())
                .getSettings();
        Map<String, String> stored = new TreeMap<>(theirs.getSettings());
        given.forEach(chosen -> stored.putIfAbsent(chosen.key(), RunPlan.UNSET));
        Map<String, String> differing =
                Maps.filterEntries(stored, setting -> !setting.getValue().equals(ours.get(setting.getKey())));
        if (!differing.isEmpty()) {
            throw exists(run, Formats.pairs(differing));
        }
        return imported;
    }

    public static MatrixSpec dataset(RunRequest request) {
        return DatasetSettings.matrices(new Settings(request.getSettings()));
    }

    /** The network that the run's checkpoints must fit. */
    public static Model model(RunRequest request) {
        if (!Models.names().contains(request.getModel())) {
            throw new InvalidInputException("--checkpoints: '" + request.getModel()
                    + "' is not a preset; give a new --name, and the --model that they fit from raven models");
        }
        return Models.create(request.getModel(), new Settings(request.getSettings()));
    }

    private static String labelOf(String model) {
        String preset = model.toLowerCase(Locale.ROOT);
        return Models.names().contains(preset) ? preset : model;
    }

    private static InvalidInputException exists(Run run, String settings) {
        return new InvalidInputException("the run '" + run.name() + "' exists with other settings (" + settings
                + "); a run's settings never change, so leave those out or give another --name");
    }
}
