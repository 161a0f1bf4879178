package org.ravenstream.models.forward;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.probe.Probe;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** A folder of safetensors files that hold a network's weights, one batch, and all that our engine makes of them. */
final class Recording {
    private static final List<Matrix> WHOLE =
            MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(2).toList();

    /** Some networks do more for a matrix that lacks a panel. */
    private static final List<Matrix> BATCH = List.of(
            WHOLE.get(0),
            WHOLE.get(1),
            MatrixSpec.DEFAULT.matrixAt(Split.TEST, 0).withoutLastPanel());

    private static final double PERTURBATION = 0.05;
    private static final double PROBE_TIME = 0.75;

    /** Without it, an untrained network of pictures gives every candidate the same score. */
    private static final double PICTURE_GAIN = 2;

    private final RandomGenerator random = Seeds.random(1);
    private final Model model;
    private final Forward forward;
    private final Trace.Listing listing;
    private final List<Integer> labels;
    private final Session session;
    private final Path folder;

    private Recording(Presets preset, Session session, Path folder) {
        model = preset.model();
        forward = Forward.of(model);
        listing = Trace.list(forward.outputs());
        labels = preset.settings().get(TrainingSettings.CONDITIONAL) ? List.of(39, 0, 7) : List.of(0, 0, 0);
        this.session = session;
        this.folder = folder;
    }

    static void write(Presets preset, Path folder) throws IOException {
        Files.createDirectories(folder);
        new ObjectMapper()
                .writeValue(
                        folder.resolve("description.json").toFile(),
                        Description.of(preset.name(), preset.model(), preset.settings()));
        try (Session session = new Session(1)) {
            new Recording(preset, session, folder).write();
        }
    }

    private void write() throws IOException {
        Map<String, Array> weights = new LinkedHashMap<>();
        for (Parameter parameter : model.parameters()) {
            Array values = perturbed(parameter);
            weights.put(parameter.name(), values);
            session.set(parameter.name(), values, parameter.trainable());
        }
        save("weights", weights);
        Map<String, Array> inputs = inputs();
        save("inputs", inputs);
        Map<String, Array> outputs = run(inputs, trace -> {
            // As samplers do, which gives them other kernels.
            trace.forgoGradients();
            return forward.outputs().apply(trace);
        });
        save("outputs", outputs);
        save("layers", run(inputs, this::layers));
        writeGradients(inputs, outputs);
        for (Probe probe : model.solvers(Probe.class)) {
            writeProbed(probe);
        }
        if (model.objective() instanceof MatrixObjective objective) {
            writeTrainingLoss(objective);
        }
    }

    private Map<String, Tensor> layers(Trace trace) {
        var unused = forward.outputs().apply(trace);
        return Maps.toMap(listing.layers().keySet(), trace::marked);
    }

    /** Many weights start at zero, and would hide what comes before them. */
    private Array perturbed(Parameter parameter) {
        float[] first =
                parameter.initialiser().create(parameter.shape(), random).values();
        double gain = forward.encoder().isEmpty()
                        && parameter.trainable()
                        && parameter.shape().size() > 1
                ? PICTURE_GAIN
                : 1;
        return Array.tabulate(parameter.shape(), i -> gain * first[i] + PERTURBATION * random.nextGaussian());
    }

    private Map<String, Array> inputs() {
        Map<String, Array> inputs = new HashMap<>(forward.encoder().isPresent() ? forward.encode(BATCH) : Map.of());
        for (Input input : forward.inputs()) {
            if (input.kind() == Input.Kind.NUMBER) {
                // A timestep runs to 999, where SiT's time ends at 1.
                float last = listing.results().containsKey("noise") ? 999 : 0.98f;
                inputs.put(input.name(), Array.of(new float[] {0.02f, 0.5f, last}, BATCH.size()));
            } else if (forward.encoder().isEmpty()) {
                List<Integer> shape = new ArrayList<>(input.shape());
                shape.add(0, BATCH.size());
                int pixels = shape.get(2) * shape.get(3);
                double[] brightness =
                        random.doubles(BATCH.size() * shape.get(1)).toArray();
                inputs.put(input.name(), Array.tabulate(shape, i -> brightness[i / pixels] * random.nextDouble()));
            }
        }
        return Condition.withLabels(inputs, labels);
    }

    /** Of Σ output · direction, by each weight that the pass reads. */
    private void writeGradients(Map<String, Array> inputs, Map<String, Array> outputs) throws IOException {
        Map<String, Array> directions = new HashMap<>();
        outputs.forEach(
                (name, output) -> directions.put(name, Initialiser.normal(1).create(output.shape(), random)));
        save("directions", directions);

        List<String> variables = model.trainable().stream()
                .map(Parameter::name)
                .filter(name -> listing.arguments().containsValue(new Trace.Variable(name)))
                .toList();
        save("gradients", run(inputs, trace -> {
            Tensor total = forward.outputs().apply(trace).entrySet().stream()
                    .map(output -> output.getValue()
                            .times(trace.constant(directions.get(output.getKey())))
                            .sum())
                    .reduce(Tensor::plus)
                    .orElseThrow();
            List<Tensor> gradients = trace.gradients(
                    total, variables.stream().map(trace::variable).toList());
            return Maps.toMap(variables, name -> gradients.get(variables.indexOf(name)));
        }));
    }

    /** Of the whole matrices, which probes encode and scale in their own way. */
    private void writeProbed(Probe probe) throws IOException {
        save(
                "probed",
                run(
                        Condition.withLabels(
                                probe.representation().inputsAt(WHOLE, PROBE_TIME), labels.subList(0, WHOLE.size())),
                        trace -> {
                            probe.representation().trace(trace);
                            return Maps.toMap(probe.layers().all(), trace::marked);
                        }));
    }

    /** Of the whole matrices, with the inputs that it drew. */
    private void writeTrainingLoss(MatrixObjective objective) throws IOException {
        Map<String, Array> training =
                Condition.withLabels(objective.inputs(WHOLE, random), labels.subList(0, WHOLE.size()));
        training.put("cells", Array.ofCells(WHOLE));
        training.putAll(run(training, trace -> Map.of("loss", objective.loss(trace.input("cells")))));
        save("training", training);
    }

    private Map<String, Array> run(Map<String, Array> inputs, Function<Trace, Map<String, Tensor>> graph) {
        List<String> names = new ArrayList<>();
        List<Array> results = session.run(
                trace -> {
                    Map<String, Tensor> named = graph.apply(trace);
                    names.addAll(named.keySet());
                    return List.copyOf(named.values());
                },
                inputs);
        return Maps.toMap(names, name -> results.get(names.indexOf(name)));
    }

    private void save(String name, Map<String, Array> arrays) throws IOException {
        AtomicFile.write(folder.resolve(name + ".safetensors"), out -> Safetensors.write(arrays, Map.of(), out));
    }
}
