package org.ravenstream.lab.logs;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.lab.logs.LogJournal.Opening;
import org.ravenstream.lab.logs.LogJournal.Saved;
import org.ravenstream.lab.plan.DatasetSettings;
import org.ravenstream.lab.plan.ImportPlan;
import org.ravenstream.lab.plan.OwnTrainingSet;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.events.RunRequest;

/** The run that a log's openings ask for, taken together. */
public record LogPlan(RunRequest request, List<Assignment> settings, Optional<OwnTrainingSet> trainingSet) {
    private static final String SIZE = DatasetSettings.PER_RULE.key();

    public static LogPlan of(LogFolder folder, LogJournal journal) throws IOException {
        String name = folder.name();
        Optional<String> model = journal.lastSaid(Opening::model);
        List<Opening> telling = journal.openings().stream()
                .filter(opening ->
                        opening.train() != null || !opening.settings().isEmpty())
                .toList();
        Map<String, String> settings = new LinkedHashMap<>();
        Saved train = null;
        for (int place = 0; place < telling.size(); place++) {
            Opening opening = telling.get(place);
            // A training set takes the place of a size, and the other way round.
            if (opening.train() != null || opening.settings().containsKey(SIZE)) {
                train = opening.train();
                settings.remove(SIZE);
            }
            // A mistake counts only until it is corrected.
            if (place == telling.size() - 1 || areValid(name, model, opening.settings())) {
                settings.putAll(opening.settings());
            }
        }
        Optional<OwnTrainingSet> own = train == null
                ? Optional.empty()
                : Optional.of(
                        OwnTrainingSet.read(folder.file(train.file()), journal.hintsFor(train), assignments(settings)));
        List<Assignment> all = own.map(OwnTrainingSet::settings).orElse(assignments(settings));
        RunRequest request = ImportPlan.request(name, model, all);
        RunPlan.checkFitsInHeap(ImportPlan.dataset(request));
        return new LogPlan(request, all, own);
    }

    public boolean fits(Run run) {
        try {
            ImportPlan.continued(run, Optional.of(request.getModel()), settings);
            return request.getDataset().equals(run.request().getDataset());
        } catch (InvalidInputException differs) {
            return false;
        }
    }

    private static boolean areValid(String name, Optional<String> model, Map<String, String> settings) {
        try {
            ImportPlan.request(name, model, assignments(settings));
            return true;
        } catch (InvalidInputException refused) {
            return false;
        }
    }

    private static List<Assignment> assignments(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(setting -> new Assignment(setting.getKey(), setting.getValue(), setting.getKey()))
                .toList();
    }
}
