package org.ravenstream.cli.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ravenstream.cli.view.Formats;
import org.ravenstream.eventlog.datasets.Datasets;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/** A checked, fully resolved run, ready to be requested. */
public record RunPlan(RunRequest request, DatasetSpec dataset, Model model) {
    private static final int MAX_NAME_LENGTH = 100;
    private static final int MAX_CHECKPOINTS = 10_000;
    private static final int MAX_JOBS = 200_000;
    /** For each training matrix: the trainer's copy, and the memorization index while it is built. */
    private static final int HEAP_PER_MATRIX = 800;

    public static RunPlan of(String name, String modelName, List<Assignment> given) {
        if (name.isBlank() || name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException(
                    "--name: this is not a usable name; give 1 to " + MAX_NAME_LENGTH + " printable characters");
        }
        Settings settings = Models.resolve(modelName, DatasetSettings.ALL, given);
        Model model = Models.create(modelName, settings);
        DatasetSpec dataset = DatasetSettings.spec(settings);
        checkFitsInHeap(dataset);

        List<Long> steps = checkpointSteps(settings);
        List<Long> last = List.of(steps.get(steps.size() - 1));
        Recipe generate = recipe(Task.GENERATE, model.generators().get(0), settings);
        Recipe complete = recipe(Task.COMPLETE, model.completers().get(0), settings);
        int puzzles = dataset.size(Split.TEST);
        List<SampleOrder> orders = Stream.of(
                        new SampleOrder(generate, 1, List.of(), settings.get(EvaluationSettings.SAMPLES)),
                        new SampleOrder(generate, 0, last, settings.get(EvaluationSettings.FINAL_SAMPLES)),
                        new SampleOrder(
                                complete, 1, List.of(), Math.min(puzzles, settings.get(EvaluationSettings.PUZZLES))),
                        new SampleOrder(
                                complete, 0, last, Math.min(puzzles, settings.get(EvaluationSettings.FINAL_PUZZLES))))
                .filter(order -> order.getCount() > 0)
                .toList();
        RunPlan plan = new RunPlan(
                new RunRequest(
                        name,
                        modelName,
                        Datasets.request(dataset).getDataset(),
                        settings.values(),
                        steps,
                        settings.get(EvaluationSettings.KEEP_RESUME_STATE),
                        orders),
                dataset,
                model);
        if (plan.samples() / generate.getShardSize() > MAX_JOBS) {
            throw new InvalidInputException("this run would draw over " + MAX_JOBS
                    + " shards; raise sample.shard-size or checkpoint.every, or lower the counts");
        }
        return plan;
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

    private static Recipe recipe(Task task, Solver solver, Settings settings) {
        Map<String, String> own = settings.only(solver.settings()).values();
        String weights = settings.get(EvaluationSettings.WEIGHTS);
        long seed = settings.get(EvaluationSettings.SAMPLE_SEED);
        int shardSize = settings.get(EvaluationSettings.SHARD_SIZE);
        boolean freshNoise = settings.get(EvaluationSettings.FRESH_NOISE);
        String hash = Hashing.sha256()
                .hashString(Topics.key(own, weights, seed, shardSize, freshNoise), UTF_8)
                .toString();
        String id = task.label() + "-" + solver.name() + "-" + hash.substring(0, 8);
        return new Recipe(id, task.label(), solver.name(), own, weights, seed, shardSize, freshNoise);
    }

    private static void checkFitsInHeap(DatasetSpec dataset) {
        long needed = (long) dataset.size(Split.TRAIN) * HEAP_PER_MATRIX;
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new InvalidInputException("this dataset needs a heap of about " + Formats.bytes(needed)
                    + "; lower --per-rule, or set RAVEN_JAVA_OPTS=-Xmx" + ((needed >> 30) + 2) + "g");
        }
    }

    /** Refuses to treat an existing run with other settings as this one. */
    public void checkSameAs(Run run) {
        RunRequest theirs = run.request();
        List<String> differences = !theirs.getModel().equals(request.getModel())
                ? List.of("model=" + theirs.getModel() + ", not " + request.getModel())
                : new TreeMap<>(theirs.getSettings())
                        .entrySet().stream()
                                .filter(old -> !old.getValue()
                                        .equals(request.getSettings().get(old.getKey())))
                                .map(old ->
                                        old + ", not " + request.getSettings().get(old.getKey()))
                                .toList();
        if (!differences.isEmpty()) {
            throw new InvalidInputException("the run '" + run.name() + "' exists with other settings ("
                    + String.join("; ", differences) + "); repeat those to resume it, or use another --name or --data");
        }
    }

    /** An upper estimate: checkpoints, the dataset with its index, and samples with their verdicts. */
    public long diskBytes() {
        long weights = model.parameters().stream().mapToLong(Parameter::size).sum();
        long optimiser = model.optimiser().state().values().stream()
                .mapToLong(Array::sizeOf)
                .sum();
        int checkpoints = request.getCheckpointSteps().size();
        // Two checkpoints keep their resume state, and a resume point is one more whole state.
        long numbers =
                2 * weights * (checkpoints + 1) + optimiser * (request.getKeepResumeState() ? checkpoints + 1 : 3);
        return Float.BYTES * numbers + 1200L * dataset.size(Split.TRAIN) + 600 * samples();
    }

    private long samples() {
        return request.getOrders().stream()
                .mapToLong(order -> (long) order.getCount()
                        * (order.getEvery() > 0 ? request.getCheckpointSteps().size() : 1))
                .sum();
    }
}
