package org.ravenstream.lab.plan;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.samplers.jobs.JobKind;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/**
 * A checked, fully resolved run, ready to be requested.
 *
 * @param trainingSet the user's own, if the log may not have it yet
 */
public record RunPlan(RunRequest request, DatasetSpec dataset, Model model, Optional<OwnTrainingSet> trainingSet) {
    /** Settings whose defaults were the paper's defects in release 0.1.0. */
    private static final Pattern ONCE_AS_PUBLISHED =
            Pattern.compile("replace-nan-gradients|.*\\.(clip|hidden|criterion|report)");

    static final String UNSET = "unset";

    private static final int MAX_NAME_LENGTH = 100;
    private static final int MAX_CHECKPOINTS = 10_000;
    private static final int MAX_JOBS = 200_000;
    /** For each training matrix: its cells, and one level of the memorization index while it is built. */
    private static final int HEAP_PER_MATRIX = 500;

    public static RunPlan of(String name, String modelName, List<Assignment> given) {
        return of(name, modelName, List.of(), given, UnaryOperator.identity());
    }

    /**
     * A run that goes on from another.
     *
     * @param kept the other's settings that nobody chose
     * @param checkpoints from those that its settings call for
     */
    static RunPlan of(
            String name,
            String modelName,
            List<Assignment> kept,
            List<Assignment> given,
            UnaryOperator<List<Long>> checkpoints) {
        checkName(name);
        Map<String, List<Assignment>> byRecipe = new LinkedHashMap<>();
        Domain domain = Models.domain(modelName);
        RecipePlan.usualTasks(domain).forEach(task -> byRecipe.put(task.label() + ".", new ArrayList<>()));
        List<Assignment> others = new ArrayList<>();
        for (Assignment assignment : Iterables.concat(kept, given)) {
            RecipePlan.prefixOf(assignment.key())
                    .map(prefix -> byRecipe.computeIfAbsent(prefix, unused -> new ArrayList<>()))
                    .orElse(others)
                    .add(assignment);
        }
        Settings settings = resolve(modelName, others);
        Model model = Models.create(modelName, settings);
        DatasetSpec dataset = DatasetSettings.spec(modelName, settings);

        if (!dataset.isGenerated(Split.TRAIN) && settings.get(TrainingSettings.CONDITIONAL)) {
            throw new InvalidInputException("a training file has no rule labels; leave conditional or --train out");
        }
        List<Long> steps = checkpoints.apply(checkpointSteps(settings));
        RecipePlan.Context context = new RecipePlan.Context(modelName, model, settings, steps, dataset);
        Map<String, String> recorded = new TreeMap<>(settings.values());
        List<SampleOrder> orders = new ArrayList<>();
        byRecipe.forEach((prefix, assignments) -> {
            RecipePlan recipes = new RecipePlan(context, prefix, assignments);
            recorded.putAll(recipes.values());
            orders.addAll(recipes.orders());
            RecipePlan.checkCount((double)
                    orders.stream().map(SampleOrder::getRecipe).distinct().count());
        });
        RunPlan plan = new RunPlan(
                new RunRequest(
                        name,
                        modelName,
                        DatasetRequests.idOf(dataset),
                        recorded,
                        steps,
                        settings.get(EvaluationSettings.KEEP_RESUME_STATE),
                        orders,
                        model.parameterCount(),
                        settings.get(EvaluationSettings.KEEP_EVERY),
                        null,
                        false,
                        given.stream().map(Assignment::key).distinct().sorted().toList()),
                dataset,
                model,
                Optional.empty());
        checkJobs(plan.total(recipe -> 1.0 / recipe.getShardSize()));
        return plan;
    }

    /** Whoever asks for every checkpoint's resume state means to keep the checkpoints, unless they say otherwise. */
    private static Settings resolve(String model, List<Assignment> given) {
        Settings settings = Models.resolve(model, DatasetSettings.of(model), given);
        if (!settings.get(EvaluationSettings.KEEP_RESUME_STATE)) {
            return settings;
        }
        Assignment keepAll =
                new Assignment(EvaluationSettings.KEEP_EVERY.key(), "1", EvaluationSettings.KEEP_RESUME_STATE.key());
        return Models.resolve(
                model,
                DatasetSettings.of(model),
                Stream.concat(Stream.of(keepAll), given.stream()).toList());
    }

    public RunPlan named(String name) {
        checkName(name);
        return new RunPlan(RunRequest.newBuilder(request).setName(name).build(), dataset, model, trainingSet);
    }

    public static void checkName(String name) {
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException("'" + Ascii.truncate(name, 40, "...") + "' is not a usable name; give 1 to "
                    + MAX_NAME_LENGTH + " printable characters");
        }
    }

    static void checkJobs(double jobs) {
        if (jobs > MAX_JOBS) {
            throw new InvalidInputException("this run would draw over " + MAX_JOBS
                    + " shards; raise sample.shard-size or checkpoint.every, or lower the counts");
        }
    }

    /** Step 0, then doubling while learning is fastest, then evenly spaced, and the last step. */
    private static List<Long> checkpointSteps(Settings settings) {
        long last = settings.get(TrainingSettings.STEPS);
        long every = settings.get(EvaluationSettings.CHECKPOINT_EVERY);
        if (last / every > MAX_CHECKPOINTS) {
            throw new InvalidInputException("this run would write over " + MAX_CHECKPOINTS
                    + " checkpoints; add --set checkpoint.every=" + (last / MAX_CHECKPOINTS + 1) + " or more");
        }
        long first = settings.get(EvaluationSettings.FIRST_CHECKPOINT);
        return Stream.of(
                        LongStream.iterate(first, step -> step < Math.min(every, last), step -> 2 * step),
                        LongStream.iterate(0, step -> step < last, step -> step + every),
                        LongStream.of(last))
                .flatMap(LongStream::boxed)
                .sorted()
                .toList();
    }

    /** Refuses a dataset that a trainer or an evaluator in this JVM could not hold. */
    public static void checkFitsInHeap(DatasetSpec dataset) {
        long needed = dataset.domain() == Domain.MATRICES ? (long) dataset.size(Split.TRAIN) * HEAP_PER_MATRIX : 0;
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new InvalidInputException("this dataset needs a heap of about " + Formats.bytes(needed)
                    + "; lower --per-rule, or set RAVEN_JAVA_OPTS=-Xmx" + ((needed >> 30) + 2) + "g");
        }
    }

    /** Refuses to treat an existing run with other settings as this one. */
    public void checkSameAs(Run run) {
        if (run instanceof ImportedRun) {
            throw new InvalidInputException("the run '" + run.name() + "' is an imported one; give another --name");
        }
        // An extended run answers to both its first length and its present one.
        RunRequest first = run.amendments().firstRequest();
        RunRequest theirs = differences(first).isEmpty() ? first : run.request();
        List<String> differences = !theirs.getModel().equals(request.getModel())
                ? List.of("model=" + theirs.getModel() + ", not " + request.getModel())
                : differences(theirs);
        if (!startOf(theirs).equals(startOf(request))) {
            throw new InvalidInputException("the run '" + run.name()
                    + "' exists, and starts from other weights; use raven resume, or another --name");
        }
        if (!differences.isEmpty()) {
            throw new InvalidInputException(
                    "the run '" + run.name() + "' exists with other settings (" + String.join("; ", differences)
                            + "); repeat those to resume it, or give this one another name or --data");
        }
    }

    private static Optional<String> startOf(RunRequest request) {
        return Optional.ofNullable(request.getOrigin()).map(origin -> Topics.key(origin.getRun(), origin.getStep()));
    }

    /** Unless it is chosen, a setting that is newer than the run is no difference, nor is a default that has changed. */
    private List<String> differences(RunRequest stored) {
        Map<String, String> theirs = stored.getSettings();
        Map<String, String> ours = request.getSettings();
        return Sets.union(theirs.keySet(), ours.keySet()).stream()
                .filter(key -> theirs.containsKey(key) || request.getChosen().contains(key))
                .filter(key -> request.getChosen().contains(key) || !mayHaveAnOlderDefault(stored, key))
                .filter(key -> !Objects.equals(theirs.get(key), ours.get(key)))
                .sorted()
                .map(key -> key + "=" + theirs.getOrDefault(key, UNSET) + ", not " + ours.getOrDefault(key, UNSET))
                .toList();
    }

    private static boolean mayHaveAnOlderDefault(RunRequest stored, String key) {
        boolean isThinning = key.equals(EvaluationSettings.KEEP_EVERY.key());
        return stored.getChosen() == null
                ? isThinning || ONCE_AS_PUBLISHED.matcher(key).matches()
                : isThinning && !stored.getChosen().contains(key);
    }

    public long recipeCount() {
        return request.getOrders().stream()
                .map(SampleOrder::getRecipe)
                .distinct()
                .count();
    }

    /** An upper estimate: checkpoints, the dataset with its index, and samples with their verdicts. */
    public long diskBytes() {
        long weights = model.parameters().stream().mapToLong(Parameter::size).sum();
        long optimiser = model.optimiser().state().values().stream()
                .mapToLong(Array::sizeOf)
                .sum();
        int checkpoints = new KeptCheckpoints(request).steps().size();
        // Two checkpoints keep their resume state, and a resume point is one more whole state.
        long numbers =
                2 * weights * (checkpoints + 1) + optimiser * (request.getKeepResumeState() ? checkpoints + 1 : 3);
        return Float.BYTES * numbers
                + diskBytes(dataset)
                + (long) total(
                        recipe -> JobKind.of(Task.labelled(recipe.getTask())).bytesPerItem(recipe));
    }

    /** Imported puzzles are in the log already, and their import has stated the size of a run's copy. */
    static long diskBytes(DatasetSpec dataset) {
        return dataset instanceof ImportedSpec ? 0 : 1200L * dataset.size(Split.TRAIN);
    }

    /** Sums a cost over every sample, puzzle or probe that is ordered. */
    private double total(ToDoubleFunction<Recipe> costOfOne) {
        int checkpoints = request.getCheckpointSteps().size();
        return request.getOrders().stream()
                .mapToDouble(order -> costOfOne.applyAsDouble(order.getRecipe())
                        * order.getCount()
                        * (order.getSteps().size()
                                + (order.getEvery() > 0 ? Math.ceil((double) checkpoints / order.getEvery()) : 0)))
                .sum();
    }
}
