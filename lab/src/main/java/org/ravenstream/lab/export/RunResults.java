package org.ravenstream.lab.export;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.lab.plan.RecipeFlag;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.shards.ShardContent;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.Recipe;

/**
 * Reads a run's data and the results of its jobs back from the log. It never returns part of what was asked for.
 *
 * @param wantedStep a checkpoint; otherwise the last that has such results
 * @param wantedRecipe as {@code --recipe} takes it; otherwise the first for the task
 */
public record RunResults(
        EventLog log, LogState state, Run run, Optional<Long> wantedStep, Optional<String> wantedRecipe) {
    private static final int MAX_STEPS_LISTED = 20;

    public MatrixSpec dataset() {
        return state.datasets()
                .spec(run.request().getDataset(), MatrixSpec.class)
                .orElseThrow(() -> new InvalidInputException(
                        "'" + run.name() + "' learns from pictures, and has no matrices; give --answers or --metrics"));
    }

    public List<Matrix> split(Split split) {
        String dataset = run.request().getDataset();
        if (state.datasets().seal(dataset, split).isEmpty()) {
            throw unfinished("its " + split.label() + " split is not sealed yet");
        }
        return DatasetReader.open(log, dataset, new StopSignal()).read(split);
    }

    /** A checkpoint's matrices, in order. */
    public List<Matrix> drawn(Task task) {
        return read(task, recipes(task).subList(0, 1)).stream()
                .flatMap(event -> ShardContent.of(event).orElseThrow().matrices().stream())
                .toList();
    }

    /** A checkpoint's probes, by all its probing recipes unless one is wanted. */
    public List<Probes> probes() {
        return read(Task.PROBE, recipes(Task.PROBE));
    }

    /** A checkpoint's answers, likewise. */
    public List<Answers> answers() {
        return read(Task.ANSWER, recipes(Task.ANSWER));
    }

    private List<Recipe> recipes(Task task) {
        List<Recipe> ofTask = run.plan().recipes(task);
        if (ofTask.isEmpty()) {
            throw new InvalidInputException("'" + run.name() + "' asked for no "
                    + Topics.resultsOf(task).name() + "; train a run with a recipe for them");
        }
        List<Recipe> wanted = ofTask.stream()
                .filter(recipe -> wantedRecipe
                        .map(text -> RecipeFlag.describes(text, recipe))
                        .orElse(true))
                .toList();
        if (wanted.isEmpty()) {
            throw new InvalidInputException("--recipe: '" + run.name() + "' has no "
                    + Topics.resultsOf(task).name() + " by "
                    + wantedRecipe.orElseThrow() + "; give one of "
                    + ofTask.stream()
                            .map(recipe -> recipe.getId() + " (" + RecipeLabels.brief(run.plan(), recipe) + ")")
                            .collect(joining(", ")));
        }
        return wanted;
    }

    private <V extends SpecificRecord> List<V> read(Task task, List<Recipe> recipes) {
        long step = step(recipes, Topics.resultsOf(task).name());
        Map<String, List<JobId>> jobs = run.plan().jobs(step).stream().collect(Collectors.groupingBy(JobId::recipe));
        List<List<JobId>> wanted = recipes.stream()
                .flatMap(recipe -> Stream.ofNullable(jobs.get(recipe.getId())))
                .toList();
        ShardFinder finder = new ShardFinder(log);
        List<V> shards = wanted.stream()
                .flatMap(ofRecipe -> finder.findAll(Topics.<V>resultsOf(task), ofRecipe).stream())
                .toList();
        int asked = wanted.stream().mapToInt(List::size).sum();
        if (shards.size() < asked) {
            throw unfinished("only " + shards.size() + " of " + asked + " shards of step " + step + " are drawn");
        }
        return shards;
    }

    private long step(List<Recipe> recipes, String what) {
        List<Long> steps = run.reachedSteps().stream()
                .filter(step -> recipes.stream().anyMatch(recipe -> run.plan().shards(recipe, step) > 0))
                .toList();
        if (steps.isEmpty()) {
            throw unfinished("it has no checkpoint with " + what + " yet");
        }
        long step = wantedStep.orElse(steps.get(steps.size() - 1));
        if (!steps.contains(step)) {
            throw new InvalidInputException(
                    "'" + run.name() + "' has no " + what + " at step " + step + "; give one of "
                            + (steps.size() <= MAX_STEPS_LISTED ? steps : "the checkpoints in raven runs --json"));
        }
        return step;
    }

    private IllegalStateException unfinished(String cause) {
        return new IllegalStateException(
                "cannot export '" + run.name() + "': " + cause + "; let it go on, by its own command or raven up");
    }
}
