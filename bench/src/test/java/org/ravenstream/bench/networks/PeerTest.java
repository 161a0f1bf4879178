package org.ravenstream.bench.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Floats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;

/** A race is fair only if both sides do the same work. */
@EnabledIfSystemProperty(named = "raven.torch", matches = ".+")
class PeerTest {
    private static final String PYTHON = System.getProperty("raven.torch");

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"edm-x1, width=16 batch=4", "gpt2-s, width=24 heads=2 depth=2 batch=4"})
    void pyTorchTrainsTheSameNetwork(String model, String settings) throws IOException {
        TrialModel subject = TrialModel.untrained(model, 1, List.of((settings + " rate=0.01").split(" ")));

        try (Training training = new Training(subject, 8);
                Peer peer = peer(training)) {
            peer.run();
            float first = peer.result().values()[0];
            for (int round = 0; round < 4; round++) {
                peer.run();
            }
            assertThat(peer.result().values()[0]).isLessThan(first);
        }
    }

    @Test
    void aPeerWithAnotherLossIsRefused() {
        try (Training training = new Training(dit(), 1)) {
            double other = 1.01 * training.subject().firstPass().loss();
            assertThatThrownBy(() -> new Peer(PYTHON, Peer.Mode.EAGER, training, other, scratch))
                    .hasMessageContaining("their times cannot be compared");
        }
    }

    @ParameterizedTest
    @CsvSource({"ddim, steps=4", "tds, steps=4 particles=3"})
    void pyTorchDrawsTheSameMatricesFromTheSameNoise(String solver, String settings) throws IOException {
        try (Sampling sampling = new Sampling(dit(), solver, 2, List.of(settings.split(" ")));
                Peer peer = peer(sampling)) {
            peer.run();
            float[] theirs = peer.result().values();
            float[] ours = sampling.run().values();

            assertThat(theirs).hasSameSizeAs(ours);
            assertThat(Set.copyOf(Floats.asList(ours))).hasSizeGreaterThan(5);
            // A value on the edge of rounding may fall either way.
            assertThat(IntStream.range(0, ours.length).filter(i -> ours[i] != theirs[i]))
                    .hasSizeLessThan(4);
        }
    }

    @Test
    void pyTorchsSetSamplerFollowsTheRulesAsOftenAsOurs() throws IOException {
        TrialModel halfTrained = TrialModel.untrained("set-model", 1, List.of()).trainedFor(100);
        try (Sampling sampling = new Sampling(halfTrained, "ancestral", 4096, List.of());
                Peer peer = peer(sampling)) {
            peer.run();
            ConsistencyCounts theirs = countsOf(peer.result());
            ConsistencyCounts ours = countsOf(sampling.run());

            assertThat(theirs.wellFormedMatrices()).isEqualTo(4096);
            assertThat(ours.c3()).isBetween(800L, 3600L);
            assertThat(theirs.c3()).isCloseTo(ours.c3(), within(160L));
        }
    }

    private static ConsistencyCounts countsOf(Array cells) {
        byte[] bytes = Bytes.toArray(Floats.asList(cells.values()));
        ConsistencyCounts counts = new ConsistencyCounts();
        Matrix.unpack(ByteBuffer.wrap(bytes)).forEach(counts::add);
        return counts;
    }

    private static TrialModel dit() {
        return TrialModel.untrained("dit-s1", 1, List.of("width=16", "heads=2", "depth=2", "batch=4"));
    }

    private Peer peer(Workload workload) throws IOException {
        return new Peer(
                PYTHON,
                Peer.Mode.EAGER,
                workload,
                workload.subject().firstPass().loss(),
                scratch);
    }
}
