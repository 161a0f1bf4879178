package org.ravenstream.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Floats;
import com.sun.jna.NativeLibrary;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.bench.ExamplePuzzles;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.bench.selftest.CheckResult;
import org.ravenstream.bench.selftest.Selftest;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Keyword;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.matrix.Matrix;

/** Runs the scripts for CUDA on a pretend GPU, which refuses what a real one would of devices. */
@EnabledIfSystemProperty(named = "raven.torch", matches = ".+")
class CudaPathTest {
    private static final Device GPU = Device.cuda(0);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "2"})
    void everyPresetAndSolverRunsWithoutMixingDevices(String third) throws Exception {
        Map<String, String> environment = new HashMap<>(PretendGpu.healthy());
        environment.put("THIRD", third);
        Scenario.check(EveryPreset.class, folder, environment);
    }

    static final class EveryPreset implements Scenario {
        @Override
        public void play() {
            List<String> models = Models.names();
            for (int i = Integer.parseInt(System.getenv("THIRD")); i < models.size(); i += 3) {
                String model = models.get(i);
                TrialModel subject = shrunk(model);
                try (Learner learner = subject.in(Precision.BF16).learner()) {
                    long before = ask("pretend_waits");
                    learner.advance();
                    assertThat(ask("pretend_waits"))
                            .as("waits in a step of %s", model)
                            .isEqualTo(before);
                    assertThat(learner.takeLoss()).as(model).isFinite();
                }
                Selftest.ofSolvers(subject).forEach(check -> {
                    CheckResult result = check.perform();
                    assertThat(result.status())
                            .as("%s, %s: %s", model, check.name(), result.detail())
                            .isEqualTo(CheckResult.Status.OK);
                });
            }
        }

        /** A preset's sizes change no operation, so they are made small. The rest is its own. */
        private static TrialModel shrunk(String model) {
            Map<String, String> own =
                    Models.resolve(model, List.of(), List.of()).values();
            List<String> small = Stream.of(
                            "batch=2",
                            "depth=1",
                            model.startsWith("gpt2") ? "width=24" : "width=16",
                            "heads=2",
                            model.matches("arii|sran|.*-tiny") ? "side=16" : "side=24",
                            "inferrer.width=4")
                    .filter(assignment -> own.containsKey(assignment.replaceFirst("=.*", "")))
                    .toList();
            return TrialModel.untrained(model, 1, small).on(GPU).withOneBatch();
        }
    }

    @Test
    void thatCheckCatchesAHostTensorAndAGeneratorAndPrecisionAndStreamsArrive() throws Exception {
        Scenario.check(SmallGraphs.class, folder, PretendGpu.healthy());
    }

    static final class SmallGraphs implements Scenario {
        private static final Map<String, Array> INPUTS = Map.of("x", Array.of(new float[] {1, 2}, 2));

        @Override
        public void play() {
            Graph hostTensor = trace -> List.of(trace.input("x").plus(trace.call("ones", List.of(2))));
            Graph generator = trace -> List.of(trace.call(
                    "random_",
                    trace.input("x"),
                    0,
                    9,
                    Keyword.of(
                            "generator",
                            trace.call("Generator", Keyword.of("device", trace.call("device", GPU.name()))))));
            assertThatThrownBy(() -> run(hostTensor, Precision.FP32)).hasMessageContaining("same device");
            assertThatThrownBy(() -> run(generator, Precision.FP32)).hasMessageContaining("Generator");

            for (Precision precision : List.of(Precision.TF32, Precision.FP32, Precision.TF32, Precision.BF16)) {
                run(trace -> List.of(trace.input("x")), precision);
                assertThat(ask("pretend_allows_tf32_in_cudnn")).isEqualTo(precision == Precision.TF32 ? 1 : 0);
            }
            assertThat(ask("pretend_stream")).isNotZero();
            assertThat(Libtorch.takePeakBytes(GPU).orElseThrow()).isPositive();
            aSolverWaitsOnceAndLeavesNothingBehind();
        }

        /** It has more points than one pass takes. */
        private static void aSolverWaitsOnceAndLeavesNothingBehind() {
            TrialModel subject = TrialModel.untrained("dit-tiny", 1, List.of("depth=1", "width=8", "heads=1"));
            List<Float> expected;
            try (Session session = subject.session()) {
                expected = heun(subject, session);
            }
            try (Session session = subject.on(GPU).session()) {
                List<Float> drawn = heun(subject, session);
                assertThat(IntStream.range(0, drawn.size())
                                .filter(i -> !drawn.get(i).equals(expected.get(i))))
                        .hasSizeLessThan(drawn.size() / 1000);
                long waits = ask("pretend_waits");
                long held = heldBytes();
                heun(subject, session);
                assertThat(ask("pretend_waits")).isEqualTo(waits + 1);
                assertThat(heldBytes()).isEqualTo(held);
            }
        }

        private static List<Float> heun(TrialModel subject, Session session) {
            Solver.Generating heun = subject.model().solver(Solver.Generating.class, "heun");
            Settings settings = Models.preset(subject.name())
                    .resolve(heun.settings(), List.of(new Assignment("steps", "4", "test")));
            List<Matrix> matrices = heun.generate(ExamplePuzzles.draws(session, settings, GPU.passSize() + 3));
            return Floats.asList(Array.ofCells(matrices).values());
        }

        private static long heldBytes() {
            Libtorch.takePeakBytes(GPU);
            return Libtorch.takePeakBytes(GPU).orElseThrow();
        }

        private static void run(Graph graph, Precision precision) {
            try (Session session = new Session(new Compute(GPU, 1, precision), () -> false)) {
                session.run(graph, INPUTS);
            }
        }
    }

    private static int ask(String function) {
        return NativeLibrary.getInstance("libcuda.so.1").getFunction(function).invokeInt(new Object[0]);
    }
}
