package org.ravenstream.lab.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.forward.Description;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.StoredFile;

/** One checkpoint's weights, with what PyTorch needs to run them. */
public final class RunWeights {
    private final CheckpointStore store;
    private final String model;
    private final Settings settings;
    private final Manifest checkpoint;
    private final String which;

    /**
     * @param step otherwise the last that is stored
     * @param which raw or averaged; otherwise those that the run samples from
     */
    public RunWeights(Run run, Optional<Long> step, Optional<String> which, IOSupplier<CheckpointStore> stores)
            throws IOException {
        checkpoint = step.filter(given -> given != Checkpoints.LAST)
                .map(given -> Checkpoints.stored(run, String.valueOf(given)))
                .orElseGet(() -> Checkpoints.last(run));
        model = run.request().getModel();
        settings = new Settings(run.request().getSettings());
        this.which = which.map(given -> Assignment.read(EvaluationSettings.WEIGHTS, given, "--which"))
                .orElse(settings.get(EvaluationSettings.WEIGHTS));
        store = stores.get();
    }

    public long step() {
        return checkpoint.getStep();
    }

    /** Copies the stored safetensors file, and returns what it holds, in words. */
    public String write(Path file) throws IOException {
        AtomicFile.write(file, out -> store.read(stored(), in -> in.transferTo(out)));
        return "the " + which + " weights of step " + step();
    }

    public Model model() {
        return Models.create(model, settings);
    }

    /** A session that holds these weights. */
    public Session load(Device device) throws IOException {
        Map<String, Array> weights = store.read(stored(), Safetensors::read);
        Session session = new Session(Compute.of(device, settings), () -> false);
        model().load(weights, session);
        return session;
    }

    private StoredFile stored() {
        return which.equals("averaged") ? checkpoint.getAveraged() : checkpoint.getWeights();
    }

    /** The network, for the Python package. This loads no libtorch. */
    public Map<String, Object> describe() {
        return Description.of(model, model(), settings);
    }

    /** Writes the network's inputs for some matrices, as a safetensors file. */
    public void encode(List<Matrix> matrices, Path file) throws IOException {
        Map<String, Array> inputs = Forward.of(model()).encode(matrices);
        AtomicFile.write(file, out -> Safetensors.write(inputs, Map.of(), out));
    }
}
