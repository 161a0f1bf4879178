package org.ravenstream.bench.networks;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.ravenstream.bench.Rounds;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.InvalidInputException;

/** A Python process that does a {@link Workload} in PyTorch. Its scripts are this package's resources. */
final class Peer implements AutoCloseable {
    private static final List<String> SCRIPTS = List.of(
            "main", "case", "training", "dit", "diffusion", "gpt2", "unet", "set_facts", "set_model", "set_sampler");
    private static final double LOSS_TOLERANCE = 1e-3;

    enum Mode {
        EAGER,
        COMPILED
    }

    private final Path errors;
    private final Path result;
    private final Process process;
    private final BufferedReader answers;
    private final Rounds timed = new Rounds();
    private long peakBytes;

    /** Returns once the peer has shown that its network is ours, by giving the same loss. */
    Peer(String python, Mode mode, Workload workload, double firstLoss, Path scratch) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "peer");
        for (String script : SCRIPTS) {
            Files.write(
                    folder.resolve(script + ".py"),
                    Resources.toByteArray(Resources.getResource(Peer.class, script + ".py")));
        }
        Path given = folder.resolve("case.safetensors");
        write(workload, given);
        errors = folder.resolve("errors.txt");
        result = folder.resolve("result.json");
        process = new ProcessBuilder(
                        python,
                        folder.resolve("main.py").toString(),
                        given.toString(),
                        result.toString(),
                        mode.name().toLowerCase(Locale.ROOT),
                        workload.subject().device().name())
                .redirectError(errors.toFile())
                .start();
        answers = process.inputReader(UTF_8);
        try {
            double loss = number();
            checkState(
                    Math.abs(loss / firstLoss - 1) < LOSS_TOLERANCE,
                    "%s has a loss of %s in PyTorch and %s here, so their times cannot be compared",
                    workload.subject().name(),
                    loss,
                    firstLoss);
            Files.delete(given);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    static void check(String python) {
        String cure = "; give a Python, 3.10 or later, that has torch";
        try {
            Process probe = new ProcessBuilder(python, "-c", "import torch")
                    .redirectErrorStream(true)
                    .start();
            List<String> output = probe.inputReader(UTF_8).lines().toList();
            if (probe.onExit().join().exitValue() != 0) {
                throw new InvalidInputException("--python: " + Iterables.getLast(output, python + " failed") + cure);
            }
        } catch (IOException e) {
            throw new InvalidInputException("--python: cannot run " + python + cure);
        }
    }

    private static void write(Workload workload, Path file) throws IOException {
        TrialModel subject = workload.subject();
        Map<String, Array> arrays = new HashMap<>(Map.of("input.cells", Array.ofCells(subject.data())));
        for (Parameter parameter : subject.model().parameters()) {
            arrays.put(
                    (parameter.trainable() ? "trainable." : "frozen.") + parameter.name(),
                    parameter.from(subject.start().weights()));
        }
        Stream.of(subject.firstInputs(), workload.inputs())
                .forEach(inputs -> inputs.forEach((name, array) -> arrays.put("input." + name, array)));
        Map<String, String> settings = new HashMap<>(subject.settings().values());
        settings.putAll(workload.settings());
        settings.put("model", subject.name());
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            Safetensors.write(arrays, settings, out);
        }
    }

    /** Does a round, and returns its seconds. */
    double run() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        double seconds = number();
        peakBytes = (long) number();
        return seconds;
    }

    /** Does a round that counts. */
    void time() throws IOException {
        timed.add(run());
    }

    /** Its memory is counted as {@link PeakMemory} counts ours. */
    Race.Showing showing() {
        return new Race.Showing(timed, peakBytes == 0 ? OptionalLong.empty() : OptionalLong.of(peakBytes));
    }

    /** What came of the last round, flattened. */
    Array result() throws IOException {
        float[] values = new ObjectMapper().readValue(result.toFile(), float[].class);
        return Array.of(values, values.length);
    }

    private double number() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            process.onExit().join();
            throw new IOException("PyTorch stopped: "
                    + new String(Files.readAllBytes(errors), UTF_8)
                            .lines()
                            .filter(error -> error.matches("[\\w.]*(Error|Exception|Failed)\\b.*"))
                            .reduce((earlier, later) -> later)
                            .orElse("exit code " + process.exitValue()));
        }
        return Double.parseDouble(line);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
