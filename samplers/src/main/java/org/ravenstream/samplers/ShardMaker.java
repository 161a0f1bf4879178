package org.ravenstream.samplers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.datasets.DatasetReader;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.eventlog.state.JobId;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.store.CheckpointStore;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Draws a job's shard. It keeps the last network and test split, since neighbouring jobs mostly share them. */
final class ShardMaker implements AutoCloseable {
    private record Network(String run, Model model, Session session) {}

    private record TestSplit(Dataset dataset, List<Matrix> matrices) {}

    private final EventLog log;
    private final CheckpointStore store;
    private final StopSignal stop;
    private @Nullable Network network;
    private @Nullable StoredFile loadedWeights;
    private @Nullable TestSplit testSplit;

    ShardMaker(EventLog log, CheckpointStore store, StopSignal stop) {
        this.log = log;
        this.store = store;
        this.stop = stop;
    }

    Message<?> make(Run run, JobId job, int attempt) throws IOException {
        Recipe recipe = run.plan().recipe(job.recipe()).orElseThrow();
        Manifest checkpoint = requireNonNull(run.checkpoints().get(job.step()));
        Network loaded =
                load(run, recipe.getWeights().equals("averaged") ? checkpoint.getAveraged() : checkpoint.getWeights());
        ShardHeader header = new ShardHeader(
                run.id(),
                run.request().getDataset(),
                recipe.getId(),
                recipe.getTask(),
                recipe.getFreshNoise(),
                job.step(),
                job.shard(),
                run.plan().shards(recipe, job.step()),
                attempt);
        return switch (Task.labelled(recipe.getTask())) {
            case GENERATE -> Topics.SAMPLES.message(generate(loaded, recipe, header));
            case COMPLETE -> Topics.COMPLETIONS.message(complete(loaded, recipe, header));
        };
    }

    private static Samples generate(Network loaded, Recipe recipe, ShardHeader header) {
        List<Matrix> matrices = solver(loaded.model().generators(), recipe)
                .generate(
                        loaded.session(),
                        new Settings(recipe.getSettings()),
                        randoms(recipe, header, recipe.getShardSize()));
        return new Samples(header, Matrix.pack(matrices));
    }

    private Completions complete(Network loaded, Recipe recipe, ShardHeader header) {
        TestSplit test = testSplit(header.getDataset());
        int from = header.getShard() * recipe.getShardSize();
        int to = Math.min(from + recipe.getShardSize(), test.matrices().size());
        List<Matrix> puzzles = test.matrices().subList(from, to);
        List<Matrix> answers = solver(loaded.model().completers(), recipe)
                .complete(
                        loaded.session(),
                        new Settings(recipe.getSettings()),
                        puzzles.stream().map(Matrix::withoutLastPanel).toList(),
                        randoms(recipe, header, puzzles.size()));
        ByteBuffer panels = ByteBuffer.allocate(answers.size() * Matrix.PANEL_CELLS);
        answers.forEach(answer -> panels.put(answer.lastPanel()));
        List<Integer> rules = IntStream.range(from, to)
                .mapToObj(
                        index -> test.dataset().spec().ruleAt(Split.TEST, index).id())
                .toList();
        return new Completions(header, Matrix.pack(puzzles), rules, 1, panels.flip());
    }

    /** A sample's noise depends only on its recipe and number, so asking for more extends the same samples. */
    private static List<RandomGenerator> randoms(Recipe recipe, ShardHeader header, int count) {
        long first = (long) header.getShard() * recipe.getShardSize();
        long checkpoint = recipe.getFreshNoise() ? header.getStep() : -1;
        return LongStream.range(first, first + count)
                .mapToObj(
                        index -> Seeds.random(recipe.getSeed(), recipe.getTask().hashCode(), checkpoint, index))
                .toList();
    }

    private static <S extends Solver> S solver(List<S> solvers, Recipe recipe) {
        return solvers.stream()
                .filter(solver -> solver.name().equals(recipe.getSolver()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the model has no solver " + recipe.getSolver()));
    }

    private Network load(Run run, StoredFile weights) throws IOException {
        Network current = network;
        if (current == null || !current.run().equals(run.id())) {
            close();
            Settings settings = new Settings(run.request().getSettings());
            current = new Network(
                    run.id(),
                    Models.create(run.request().getModel(), settings),
                    new Session(settings.get(TrainingSettings.THREADS), stop::isRaised));
            network = current;
        }
        if (!weights.equals(loadedWeights)) {
            loadedWeights = null;
            current.model().load(store.read(weights, Safetensors::read), current.session());
            loadedWeights = weights;
        }
        return current;
    }

    private TestSplit testSplit(String id) {
        if (testSplit == null || !testSplit.dataset().id().equals(id)) {
            Dataset dataset = DatasetReader.open(log, id, stop);
            testSplit = new TestSplit(dataset, dataset.read(Split.TEST));
        }
        return testSplit;
    }

    @Override
    public void close() {
        if (network != null) {
            network.session().close();
        }
        network = null;
        loadedWeights = null;
    }
}
