package org.ravenstream.bench.networks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableRunnable;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.Rounds;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.runs.view.Formats;

/**
 * Times workloads, in rounds that alternate with PyTorch's if there is a Python to run it.
 *
 * @param compiled whether {@code torch.compile} races too
 */
public record Race(Optional<String> python, boolean compiled, int threads, int rounds, Device device) {
    private static final int WARM_UPS = 2;
    private static final double WARM_UP_SECONDS = 3;

    /** How one side did. */
    public record Showing(Rounds rounds, OptionalLong peakBytes) {}

    /** How each side did. The remark says why {@code torch.compile} is missing, if it was asked for. */
    public record Outcome(Showing ours, Optional<Showing> eager, Optional<Showing> compiled, String remark) {
        /**
         * The lines that compare our times with PyTorch's.
         *
         * @param unitsPerRound how many of the steps or shards that are reported make a round
         * @param target the largest share of eager PyTorch's time that we may take
         */
        List<Measurement> comparisons(String work, int unitsPerRound, double target) {
            return Stream.of(
                            eager.map(theirs -> against(theirs, work, "eager PyTorch", unitsPerRound, remark)
                                    .atMost(target)),
                            compiled.map(theirs -> against(theirs, work, "torch.compile", unitsPerRound, "")))
                    .flatMap(Optional::stream)
                    .toList();
        }

        private Measurement against(Showing theirs, String work, String rival, int unitsPerRound, String ending) {
            Rounds ratios = ours.rounds().over(theirs.rounds());
            return Measurement.of(work, ratios.median(), "of " + rival + "'s time")
                    .from("its " + Formats.number(1000 * theirs.rounds().median() / unitsPerRound) + " ms; rounds "
                            + ratios.range() + ending);
        }
    }

    /** Whether the PyTorch side has this preset's network and optimiser. */
    public static boolean hasPeer(String model) {
        return Set.of("set-model", "dit-s1", "edm-x1", "gpt2-s").contains(model);
    }

    TrialModel subject(String model, List<String> assignments) {
        return TrialModel.untrained(model, threads, assignments).on(device);
    }

    public Outcome train(TrialModel subject, int stepsPerRound, Path scratch) throws IOException {
        return run(new Training(subject, stepsPerRound), scratch);
    }

    /** Refuses a Python that cannot run the peer, before any minutes are spent. */
    public void checkPython() {
        python.ifPresent(Peer::check);
    }

    /** Races one workload, and closes it. */
    Outcome run(Workload workload, Path scratch) throws IOException {
        Map<Peer.Mode, Peer> peers = new EnumMap<>(Peer.Mode.class);
        try (workload) {
            String remark = "";
            if (python.isPresent()) {
                double firstLoss = workload.subject().firstPass().loss();
                peers.put(Peer.Mode.EAGER, warmedUp(Peer.Mode.EAGER, workload, firstLoss, scratch));
                try {
                    if (compiled) {
                        peers.put(Peer.Mode.COMPILED, warmedUp(Peer.Mode.COMPILED, workload, firstLoss, scratch));
                    }
                } catch (IOException cannotCompile) {
                    remark = "; with torch.compile, " + Reasons.of(cannotCompile);
                }
            }
            PeakMemory.reset(device);
            warmUp(workload::run);
            Rounds ours = new Rounds();
            for (int round = 0; round < rounds; round++) {
                ours.time(workload::run);
                for (Peer peer : peers.values()) {
                    peer.time();
                }
            }
            return new Outcome(
                    new Showing(ours, PeakMemory.bytes(device)),
                    Optional.ofNullable(peers.get(Peer.Mode.EAGER)).map(Peer::showing),
                    Optional.ofNullable(peers.get(Peer.Mode.COMPILED)).map(Peer::showing),
                    remark);
        } finally {
            peers.values().forEach(Peer::close);
        }
    }

    private Peer warmedUp(Peer.Mode mode, Workload workload, double firstLoss, Path scratch) throws IOException {
        Peer peer = new Peer(python.orElseThrow(), mode, workload, firstLoss, scratch);
        try {
            warmUp(peer::run);
            return peer;
        } catch (IOException | RuntimeException e) {
            peer.close();
            throw e;
        }
    }

    private static void warmUp(FailableRunnable<IOException> work) throws IOException {
        long start = System.nanoTime();
        for (int round = 0; round < WARM_UPS || Rounds.secondsSince(start) < WARM_UP_SECONDS; round++) {
            work.run();
        }
    }
}
