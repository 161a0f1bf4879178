package org.ravenstream.bench.networks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.Rounds;
import org.ravenstream.bench.Suite;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.runs.view.Formats;

/** Training steps. On a CPU the paper's models take smaller batches than their own, at which it is already at full speed. */
public record TrainingSuite(Race race) implements Suite {
    private static final double TARGET = 0.9;
    private static final int SIDE = 1024;

    /** A step multiplies three times: forwards, for the inputs' gradients, and for the weights'. */
    private static final int PASSES = 3;

    private record Case(String model, int batch, Precision precision, int stepsPerRound) {}

    private static final List<Case> ON_CPU = List.of(
            new Case("set-model", 64, Precision.FP32, 200),
            new Case("dit-s1", 16, Precision.FP32, 1),
            new Case("edm-x1", 64, Precision.FP32, 1),
            new Case("gpt2-s", 16, Precision.FP32, 1));

    private static final List<Case> ON_GPU = List.of(
            new Case("set-model", 64, Precision.FP32, 200),
            new Case("dit-s1", 256, Precision.BF16, 20),
            new Case("edm-x1", 256, Precision.BF16, 20),
            new Case("gpt2-s", 64, Precision.BF16, 20));

    @Override
    public void run(Path scratch, Consumer<Measurement> results) throws IOException {
        boolean onCpu = race.device().isCpu();
        Optional<Double> rate = onCpu ? Optional.of(multiplyAddsPerSecond()) : Optional.empty();
        rate.ifPresent(value -> results.accept(Measurement.of("Multiplying matrices", 2 * value / 1e9, "GFLOP/s")));
        for (Case each : onCpu ? ON_CPU : ON_GPU) {
            String work = "Training step, " + each.model() + ", batch " + each.batch()
                    + (onCpu ? "" : ", " + each.precision().label());
            TrialModel subject =
                    race.subject(each.model(), List.of("batch=" + each.batch())).in(each.precision());
            double multiplyAdds = PASSES * subject.firstPass().multiplyAdds();
            Race.Outcome outcome = race.train(subject, each.stepsPerRound(), scratch);
            double seconds = outcome.ours().rounds().median() / each.stepsPerRound();
            String share = rate.map(value ->
                            ", at " + Math.round(100 * multiplyAdds / seconds / value) + "% of the multiplying rate")
                    .orElse("");
            results.accept(Measurement.of(work, 1000 * seconds, "ms")
                    .from(Formats.number(2 * multiplyAdds / 1e9) + " GFLOP" + share));
            outcome.comparisons(work, each.stepsPerRound(), TARGET).forEach(results);
        }
    }

    /** Of square float32 matrices, by the quicker of libtorch's two libraries. */
    private double multiplyAddsPerSecond() {
        try (Session session = new Session(race.threads())) {
            session.set("x", Initialiser.normal(1).create(List.of(1, SIDE, SIDE), Seeds.random(0)), false);
            session.set("weight", Initialiser.normal(1).create(List.of(SIDE, SIDE), Seeds.random(1)), false);
            session.set("bias", Array.zeros(List.of(SIDE)), false);
            double seconds = Math.min(
                    secondsOf(session, (x, trace) -> x.linear(trace.variable("weight"), trace.variable("bias"))),
                    secondsOf(
                            session,
                            (x, trace) -> x.linearOverTokens(trace.variable("weight"), trace.variable("bias"))));
            return Math.pow(SIDE, 3) / seconds;
        }
    }

    private static double secondsOf(Session session, BiFunction<Tensor, Trace, Tensor> product) {
        Graph graph = trace -> {
            trace.keep("product", product.apply(trace.variable("x"), trace));
            return List.of();
        };
        return Rounds.of(41, () -> session.run(graph, Map.of())).median();
    }
}
