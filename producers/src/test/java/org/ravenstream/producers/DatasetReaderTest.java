package org.ravenstream.producers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.SplitSeal;
import org.ravenstream.twin.MemoryLog;

class DatasetReaderTest {
    private final EventLog log = new MemoryLog();

    @Test
    void aSplitIsReadOnlyOnceSealedAndOnlyIfItMatchesItsSeal() {
        MatrixSpec spec = new MatrixSpec(0, 1, RuleSet.NONE, 1);
        DatasetEvent request = DatasetRequests.of(spec);
        Topic<DatasetMatrix> topic = Topics.matrices(request.getDataset());
        List<Matrix> matrices = spec.matrices(Split.TRAIN).toList();
        log.publish(Topics.DATASETS, request);
        log.create(List.of(topic));
        for (int index : IntStream.concat(IntStream.range(0, 40).map(i -> 39 - i), IntStream.of(5))
                .toArray()) {
            log.publish(topic, new DatasetMatrix("train", index, index, Matrix.pack(List.of(matrices.get(index)))));
        }
        StopSignal impatient = new StopSignal();
        impatient.raise();
        Dataset dataset = DatasetReader.open(log, request.getDataset(), impatient);
        assertThatThrownBy(() -> dataset.read(Split.TRAIN)).isInstanceOf(CancellationException.class);

        String digest = Hashing.sha256().hashBytes(Matrix.pack(matrices)).toString();
        log.publish(Topics.DATASETS, Datasets.sealed(request.getDataset(), new SplitSeal("train", 40, digest)));
        log.publish(topic, new DatasetMatrix("train", 0, 0, Matrix.pack(List.of(matrices.get(1)))));
        assertThatThrownBy(() -> dataset.read(Split.TRAIN))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("does not match its seal");

        log.publish(topic, new DatasetMatrix("train", 0, 0, Matrix.pack(List.of(matrices.get(0)))));
        List<Matrix> read = dataset.read(Split.TRAIN);
        assertThat(read).isEqualTo(matrices);
        assertThat(DatasetReader.open(log, request.getDataset(), impatient).read(Split.TRAIN))
                .as("a split that is in use is shared")
                .isSameAs(read);
    }
}
