package org.ravenstream.producers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.SplitWriter;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Topics;
import org.ravenstream.twin.Rehearsal;

class ProducerTest {
    private static final MatrixSpec DATA = new MatrixSpec(0, 2, RuleSet.DEFAULT_HELD_OUT, 1);
    private static final MatrixSpec OTHER = new MatrixSpec(1, 2, RuleSet.DEFAULT_HELD_OUT, 1);

    private final Rehearsal rehearsal = new Rehearsal();

    @AfterEach
    void stop() {
        rehearsal.close();
    }

    @Test
    void theUsualSplitsAreTheGeneratorsAndTheProbesIsNotMadeUnasked() {
        request("a", DATA);
        rehearsal.start(new Producer(rehearsal.log()), Role.PRODUCER);
        awaitUsualSplits(DATA);
        rehearsal.stop();

        Dataset dataset = DatasetReader.open(rehearsal.log(), DatasetRequests.idOf(DATA), new StopSignal());
        for (Split split : DATA.usualSplits()) {
            assertThat(dataset.read(split)).isEqualTo(DATA.matrices(split).toList());
        }
        assertThat(isSealed(DATA, Split.PROBE)).isFalse();
    }

    @Test
    void aPausedRunsDatasetWaitsAndHoldsUpNoOther() {
        rehearsal.publish(RunEvents.paused(request("paused", DATA).id()));
        request("wanted", OTHER);
        rehearsal.start(new Producer(rehearsal.log()), Role.PRODUCER);
        awaitUsualSplits(OTHER);
        assertThat(isSealed(DATA, Split.TRAIN)).isFalse();

        rehearsal.publish(RunEvents.resumed("paused"));

        awaitUsualSplits(DATA);
    }

    @Test
    void aSealedSplitIsNotWrittenAgainAndOneThatWasCutShortIsMended() {
        request("a", DATA);
        rehearsal.seal(DATA, Split.TEST);
        new SplitWriter(rehearsal.log(), DatasetRequests.idOf(DATA), Split.TRAIN)
                .add(OTHER.matrixAt(Split.TRAIN, 0), 0);
        rehearsal.start(new Producer(rehearsal.log()), Role.PRODUCER);
        awaitUsualSplits(DATA);

        assertThat(rehearsal.read(Topics.matrices(DatasetRequests.idOf(DATA))))
                .filteredOn(matrix -> matrix.getSplit().equals("test"))
                .hasSize(DATA.size(Split.TEST));
        assertThat(DatasetReader.open(rehearsal.log(), DatasetRequests.idOf(DATA), new StopSignal())
                        .read(Split.TRAIN))
                .isEqualTo(DATA.matrices(Split.TRAIN).toList());
    }

    private Run request(String name, MatrixSpec data) {
        return rehearsal.request(name, "any", Map.of(), data, List.of(0L, 1L), List.of());
    }

    private void awaitUsualSplits(MatrixSpec data) {
        rehearsal.await("the seals", () -> data.usualSplits().stream().allMatch(split -> isSealed(data, split)));
    }

    private boolean isSealed(MatrixSpec data, Split split) {
        return rehearsal
                .live()
                .state()
                .datasets()
                .seal(DatasetRequests.idOf(data), split)
                .isPresent();
    }
}
