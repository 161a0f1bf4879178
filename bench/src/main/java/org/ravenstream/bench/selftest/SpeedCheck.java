package org.ravenstream.bench.selftest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.bench.networks.Race;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.DeviceFullException;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.runs.view.Formats;

/** Times training, beside eager PyTorch where it has the same network. No speed fails, but another loss does. */
record SpeedCheck(String model, Device device, Optional<String> python, Path scratch) {
    /** The parameters beyond which a CPU takes a small batch. */
    static final long LARGE = 5_000_000;

    private static final int ROUNDS = 3;

    CheckResult perform() throws IOException {
        boolean isLarge = Selftest.parametersOf(model) > LARGE;
        String ofLarge =
                device.isCpu() ? "batch=" + (Models.domain(model) == Domain.CHOICES ? 1 : 4) : "precision=bf16";
        List<String> settings = isLarge ? List.of(ofLarge) : List.of();
        TrialModel subject = TrialModel.untrained(model, 1, settings).on(device);
        int steps = device.isCpu() && isLarge ? 1 : 20;
        try {
            try {
                return time(subject, steps, python.filter(unused -> Race.hasPeer(model)), "");
            } catch (IOException peerFailure) {
                if (!Reasons.of(peerFailure).contains("OutOfMemoryError")) {
                    throw peerFailure;
                }
                return time(subject, steps, Optional.empty(), "; eager PyTorch does not fit beside it");
            }
        } catch (DeviceFullException e) {
            return new CheckResult(
                    CheckResult.Status.SKIPPED, Reasons.of(e) + " at batch " + subject.batch(), Map.of());
        }
    }

    private CheckResult time(TrialModel subject, int steps, Optional<String> peer, String remark) throws IOException {
        Race.Outcome outcome = new Race(peer, false, 1, ROUNDS, device).train(subject, steps, scratch);
        String precision = subject.settings().get(TrainingSettings.PRECISION).label();
        Map<String, Object> figures = new LinkedHashMap<>(Map.of("batch", subject.batch()));
        figures.put("precision", precision);
        String ours = describe(outcome.ours(), steps, "stepsPerSecond", "peakBytes", figures);
        String theirs = outcome.eager()
                .map(eager ->
                        "; eager PyTorch " + describe(eager, steps, "eagerStepsPerSecond", "eagerPeakBytes", figures))
                .orElse("");
        return CheckResult.of(
                true, "batch " + subject.batch() + " in " + precision + ": " + ours + theirs + remark, figures);
    }

    private static String describe(
            Race.Showing showing, int steps, String rateName, String peakName, Map<String, Object> figures) {
        double rate = steps / showing.rounds().median();
        figures.put(rateName, rate);
        showing.peakBytes().ifPresent(bytes -> figures.put(peakName, bytes));
        return Formats.number(rate) + " steps/s"
                + (showing.peakBytes().isPresent()
                        ? ", peak " + Formats.bytes(showing.peakBytes().getAsLong())
                        : "");
    }
}
