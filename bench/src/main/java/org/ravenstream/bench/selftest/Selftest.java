package org.ravenstream.bench.selftest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Multimaps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.bench.networks.Race;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.bench.pipeline.Launcher;
import org.ravenstream.bench.pipeline.ShortRun;
import org.ravenstream.models.Models;
import org.ravenstream.models.choice.ChoiceSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Libtorch;

/** The checks of one device. They touch no run of the user's. */
public record Selftest(Device device) {
    /** Two show any fault that comes of sharing work between threads. */
    private static final int THREADS = 2;

    private static final int BATCH = 8;

    /** For each preset: its steps in each precision, a resume, and each solver. */
    public Stream<DeviceCheck> ofModels(List<String> models) {
        return models.stream()
                .map(model -> subjectOf(model).on(device))
                .flatMap(subject -> Stream.concat(new TrainingChecks(subject).all(), ofSolvers(subject)));
    }

    public static Stream<DeviceCheck> ofSolvers(TrialModel subject) {
        return new SolverChecks(subject).all();
    }

    /** It has dropout if it can, no warm-up, and an ε at which Adam does not blow rounding errors up into steps. */
    public static TrialModel subjectOf(String model) {
        List<String> settings = new ArrayList<>(List.of("batch=" + BATCH, "rate.warmup-steps=0", "adam.epsilon=1e-4"));
        if (Models.resolve(model, List.of(), List.of()).values().containsKey("dropout")) {
            settings.add("dropout=0.1");
        }
        return TrialModel.untrained(model, THREADS, settings).withOneBatch();
    }

    /** A run from its dataset to its figures, by the command that users give. */
    public DeviceCheck ofKafka(Launcher launcher, Path scratch) {
        return new DeviceCheck(ShortRun.MODEL, "a run through Kafka", () -> {
            JsonNode run = ShortRun.carryOut(launcher, scratch);
            JsonNode attempt = run.path("attempts").path(0);
            String libtorch = attempt.path("libtorch").asText();
            String trainedOn = attempt.path("device").asText();
            return CheckResult.of(
                    run.path("state").asText().equals("finished")
                            && run.path("figures").has("c3")
                            && libtorch.equals(Libtorch.version())
                            && trainedOn.equals(device.name()),
                    (run.path("state").asText() + " on " + trainedOn + ", with libtorch " + libtorch + " "
                                    + run.path("detail").asText())
                            .strip(),
                    Map.of());
        });
    }

    public Stream<DeviceCheck> ofSpeed(List<String> models, Optional<String> python, Path scratch) {
        return models.stream()
                .map(model -> new DeviceCheck(model, "speed", new SpeedCheck(model, device, python, scratch)::perform));
    }

    /** Of each family, and of each of its encoders of pictures, since those differ most in their operators. */
    public static List<String> smallestOfEachKind() {
        return bySize().flatMap(family -> Multimaps.index(family, Selftest::encoderOf).asMap().values().stream())
                .map(kind -> kind.iterator().next())
                .toList();
    }

    private static String encoderOf(String model) {
        return Models.resolve(model, List.of(), List.of()).values().getOrDefault(ChoiceSettings.ENCODER.key(), "");
    }

    /** For each family, the smallest preset of a paper's size. A CPU spends that time only where PyTorch can race. */
    public List<String> worthTiming() {
        return bySize().map(family -> family.stream()
                        .filter(model -> device.isCpu() ? Race.hasPeer(model) : parametersOf(model) > SpeedCheck.LARGE)
                        .findFirst()
                        .orElse(family.get(0)))
                .toList();
    }

    private static Stream<List<String>> bySize() {
        return Models.namesByFamily().stream()
                .map(family -> family.stream()
                        .sorted(Comparator.comparing(Selftest::parametersOf))
                        .toList());
    }

    static long parametersOf(String model) {
        return Models.create(model, Models.resolve(model, List.of(), List.of())).parameterCount();
    }
}
