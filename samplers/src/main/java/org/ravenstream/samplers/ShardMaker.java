package org.ravenstream.samplers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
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
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Does a job's work. It keeps the last network and dataset, since neighbouring jobs mostly share them. */
final class ShardMaker implements AutoCloseable {
    private record Network(String run, Model model, Session session, boolean conditional) {}

    private record Data(Dataset dataset, Map<Split, List<Matrix>> splits) {
        List<Matrix> read(Split split) {
            return splits.computeIfAbsent(split, dataset::read);
        }
    }

    private final EventLog log;
    private final CheckpointStore store;
    private final Device device;
    private final StopSignal stop;
    private @Nullable Network network;
    private @Nullable StoredFile loadedWeights;
    private @Nullable Data data;

    ShardMaker(EventLog log, CheckpointStore store, Device device, StopSignal stop) {
        this.log = log;
        this.store = store;
        this.device = device;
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
        Data opened = open(header.getDataset());
        Work work = new Work(
                loaded.model(),
                loaded.session(),
                loaded.conditional(),
                opened.dataset().spec(),
                recipe,
                header);
        return switch (Task.labelled(recipe.getTask())) {
            case GENERATE -> Topics.SAMPLES.message(work.generate());
            case COMPLETE -> Topics.COMPLETIONS.message(work.complete(opened.read(Split.TEST)));
            case PROBE -> Topics.PROBES.message(work.probe(opened.read(Split.PROBE)));
        };
    }

    private Network load(Run run, StoredFile weights) throws IOException {
        Network current = network;
        if (current == null || !current.run().equals(run.id())) {
            close();
            Settings settings = new Settings(run.request().getSettings());
            current = new Network(
                    run.id(),
                    Models.create(run.request().getModel(), settings),
                    new Session(Compute.of(device, settings), stop::isRaised),
                    settings.get(TrainingSettings.CONDITIONAL));
            network = current;
        }
        if (!weights.equals(loadedWeights)) {
            loadedWeights = null;
            current.model().load(store.read(weights, Safetensors::read), current.session());
            loadedWeights = weights;
        }
        return current;
    }

    private Data open(String id) {
        if (data == null || !data.dataset().id().equals(id)) {
            data = new Data(DatasetReader.open(log, id, stop), new EnumMap<>(Split.class));
        }
        return data;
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
