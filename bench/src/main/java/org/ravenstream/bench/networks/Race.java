package org.ravenstream.bench.networks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.bench.Result;
import org.ravenstream.bench.Rounds;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.view.Formats;

/**
 * Times workloads, in rounds that alternate with PyTorch's if there is a Python to run it.
 *
 * @param compiled whether {@code torch.compile} races too
 */
public record Race(Optional<String> python, boolean compiled, int threads, int rounds) {
    private static final int WARM_UPS = 2;
    private static final double WARM_UP_SECONDS = 3;

    /** The times of our rounds, and the lines that compare them with PyTorch's. */
    record Outcome(Rounds ours, double multiplyAdds, List<Result> comparisons) {}

    /** Refuses a Python that cannot run the peer, before any minutes are spent. */
    public void checkPython() {
        python.ifPresent(Peer::check);
    }

    /**
     * Races one workload, and closes it.
     *
     * @param target the largest share of eager PyTorch's time that we may take
     * @param unitsPerRound how many of the steps or shards that are reported make a round
     */
    Outcome run(String work, Workload workload, int unitsPerRound, double target, Path scratch) throws IOException {
        Map<Peer.Mode, Peer> peers = new EnumMap<>(Peer.Mode.class);
        try (workload) {
            Subject.FirstPass first = workload.subject().firstPass();
            String remark = "";
            if (python.isPresent()) {
                enter(peers, Peer.Mode.EAGER, workload, first.loss(), scratch);
                try {
                    if (compiled) {
                        enter(peers, Peer.Mode.COMPILED, workload, first.loss(), scratch);
                    }
                } catch (IOException cannotCompile) {
                    remark = "; with torch.compile, " + Reasons.of(cannotCompile);
                }
            }
            warmUp(workload::run);
            Rounds ours = new Rounds();
            Map<Peer.Mode, Rounds> theirs = Maps.toMap(peers.keySet(), unused -> new Rounds());
            for (int round = 0; round < rounds; round++) {
                ours.time(workload::run);
                for (Map.Entry<Peer.Mode, Peer> peer : peers.entrySet()) {
                    requireNonNull(theirs.get(peer.getKey()))
                            .add(peer.getValue().run());
                }
            }
            List<Result> comparisons = new ArrayList<>();
            for (Map.Entry<Peer.Mode, Rounds> times : theirs.entrySet()) {
                Rounds ratios = ours.over(times.getValue());
                String detail = "its " + Formats.number(1000 * times.getValue().median() / unitsPerRound)
                        + " ms; rounds " + ratios.range();
                comparisons.add(
                        times.getKey() == Peer.Mode.EAGER
                                ? Result.of(work, ratios.median(), "of eager PyTorch's time")
                                        .atMost(target)
                                        .from(detail + remark)
                                : Result.of(work, ratios.median(), "of torch.compile's time")
                                        .from(detail));
            }
            return new Outcome(ours, first.multiplyAdds(), comparisons);
        } finally {
            peers.values().forEach(Peer::close);
        }
    }

    /** Adds a peer that is warmed up, unless it fails. */
    private void enter(Map<Peer.Mode, Peer> peers, Peer.Mode mode, Workload workload, double firstLoss, Path scratch)
            throws IOException {
        Peer peer = new Peer(python.orElseThrow(), mode, workload, firstLoss, scratch);
        try {
            warmUp(peer::run);
        } catch (IOException | RuntimeException e) {
            peer.close();
            throw e;
        }
        peers.put(mode, peer);
    }

    private interface Round {
        void run() throws IOException;
    }

    private static void warmUp(Round work) throws IOException {
        long start = System.nanoTime();
        for (int round = 0; round < WARM_UPS || Rounds.secondsSince(start) < WARM_UP_SECONDS; round++) {
            work.run();
        }
    }
}
