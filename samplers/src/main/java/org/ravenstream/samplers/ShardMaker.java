package org.ravenstream.samplers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.samplers.jobs.JobKind;
import org.ravenstream.samplers.jobs.OpenData;
import org.ravenstream.samplers.jobs.ShardInputs;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Does a job's work. It keeps the last network, since neighbouring jobs mostly share it. */
final class ShardMaker implements AutoCloseable {
    private record Network(String run, Model model, Session session, boolean conditional) {}

    private final OpenData data;
    private final CheckpointStore store;
    private final Device device;
    private final StopSignal stop;
    private @Nullable Network network;
    private @Nullable StoredFile loadedWeights;

    ShardMaker(OpenData data, CheckpointStore store, Device device, StopSignal stop) {
        this.data = data;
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
        Task task = Task.labelled(recipe.getTask());
        return Topics.resultsOf(task)
                .message(JobKind.of(task)
                        .perform(new ShardInputs(
                                loaded.model(), loaded.session(), loaded.conditional(), data, recipe, header)));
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

    @Override
    public void close() {
        if (network != null) {
            network.session().close();
        }
        network = null;
        loadedWeights = null;
    }
}
