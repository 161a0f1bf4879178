package org.ravenstream.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.bench.selftest.Selftest;
import org.ravenstream.bench.selftest.TrainingStep;
import org.ravenstream.cli.Outcome;
import org.ravenstream.cli.Raven;
import org.ravenstream.cli.RavenProcess;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.PyTorch;
import org.ravenstream.models.training.Snapshot;

/** Computing through the bridge, beside computing through DJL. */
@EnabledIfSystemProperty(named = "raven.torch", matches = ".+")
class AnotherPyTorchTest {
    @TempDir
    Path folder;

    @AfterEach
    void stopTheBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve(".raven"));
    }

    /** Both take the second step from DJL's checkpoint, and the third from the bridge's. */
    @Test
    void everyFamilysStepsAgreeAndEachResumesTheOthersCheckpoint() throws Exception {
        List<TrialModel> subjects = subjects();
        for (TrialModel subject : subjects) {
            write(TrainingStep.of(subject), folder.resolve(subject.name() + "/1"));
        }
        Scenario.check(ThroughTheBridge.class, folder, PretendGpu.healthy());

        for (TrialModel subject : subjects) {
            for (int number = 2; number <= 3; number++) {
                Snapshot before = read(folder.resolve(subject.name() + "/" + (number - 1)), number - 1)
                        .after();
                TrainingStep ours = TrainingStep.of(subject.from(before));
                TrainingStep theirs = read(folder.resolve(subject.name() + "/" + number), number);

                assertThat(theirs.lossOff(ours)).as(subject.name()).isLessThan(1e-4);
                assertThat(theirs.updateOff(ours, subject.model().trainable()))
                        .as(subject.name())
                        .isLessThan(1e-2);
            }
        }
    }

    static final class ThroughTheBridge implements Scenario {
        @Override
        public void play() throws IOException {
            for (TrialModel subject : subjects()) {
                TrainingStep second = TrainingStep.of(
                        subject.from(read(Path.of(subject.name(), "1"), 1).after()));
                write(second, Path.of(subject.name(), "2"));
                write(TrainingStep.of(subject.from(second.after())), Path.of(subject.name(), "3"));
            }
        }
    }

    @Test
    void aRunTrainedOnOneGoesOnOnTheOtherAndRecordsBoth() throws Exception {
        run(
                        "train --name g --model gpt2-tiny --set dropout=0.1 --steps 6 --per-rule 20 --port 0 --exit"
                                + " --set generate.count=8 --set generate.final-count=8 --set sample.shard-size=8"
                                + " --set complete.count=0 --set complete.final-count=8",
                        PretendGpu.withoutGpu())
                .succeeded();
        run("extend g --steps 9 --port 0 --exit", Map.of()).succeeded();

        JsonNode run = RavenProcess.run(folder, "runs --json").json().get(0);
        assertThat(run.get("state").asText()).isEqualTo("finished");
        assertThat(run.findValuesAsText("libtorch"))
                .containsExactly(PyTorch.of(PretendGpu.PYTHON).version(), Libtorch.VERSION);
        assertThat(run.findValuesAsText("fromStep")).containsExactly("0", "6");
        assertThat(run.findValuesAsText("device")).containsOnly("cpu");
    }

    @Test
    void aMissingCompilerAndALibtorchOfAnotherVersionNameTheirCures() throws Exception {
        String train = "train --name a --model dit-tiny ";
        Outcome noCompiler = run(
                train + "--pytorch " + PretendGpu.PYTHON,
                Map.of("XDG_CACHE_HOME", folder.toString(), "CXX", "no-such-c++"));
        assertThat(noCompiler.exitCode()).isEqualTo(2);
        assertThat(noCompiler.err()).contains("there is no C++ compiler no-such-c++; install g++");

        PyTorch pytorch = PyTorch.of(PretendGpu.PYTHON);
        run(train + "--libtorch " + pytorch.libraries(), Map.of())
                .assertRefused(2, "and DJL fits only 2.7.1; for another version, give --pytorch");
    }

    private Outcome run(String command, Map<String, String> environment) throws Exception {
        try (RavenProcess process = new RavenProcess(folder, Raven.class, List.of(command.split(" ")), environment)) {
            return process.finish();
        }
    }

    private static List<TrialModel> subjects() {
        return Selftest.smallestOfEachKind().stream().map(Selftest::subjectOf).toList();
    }

    private static void write(TrainingStep step, Path saved) throws IOException {
        Files.writeString(Files.createDirectories(saved).resolve("loss"), String.valueOf(step.loss()));
        write(step.after().weights(), saved.resolve("weights"));
        write(step.after().averaged(), saved.resolve("averaged"));
        write(step.after().optimiserState(), saved.resolve("optimiser"));
    }

    /** The state before it is not kept. */
    private static TrainingStep read(Path saved, int number) throws IOException {
        Snapshot after = new Snapshot(
                number,
                read(saved.resolve("weights")),
                read(saved.resolve("averaged")),
                read(saved.resolve("optimiser")));
        return new TrainingStep(null, Double.parseDouble(Files.readString(saved.resolve("loss"))), after);
    }

    private static void write(Map<String, Array> arrays, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            Safetensors.write(arrays, Map.of(), out);
        }
    }

    private static Map<String, Array> read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Safetensors.read(in);
        }
    }
}
