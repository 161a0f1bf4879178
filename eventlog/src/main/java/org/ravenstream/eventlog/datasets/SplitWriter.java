package org.ravenstream.eventlog.datasets;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Outbox;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.SplitSeal;

/** Streams a split into the log, and seals it. Matrices are placed by index, so repeating is harmless. */
public record SplitWriter(EventLog log, String dataset, Split split) {
    private static final int ASK_EVERY = 20_000;

    /** A matrix with the id of its rule, or -1 if it follows none. */
    public record Labelled(Matrix matrix, int rule) {}

    /** Returns where the seal was written, unless the split was given up. */
    public Optional<RecordMetadata> write(int size, IntFunction<Labelled> matrixAt, BooleanSupplier stillWanted) {
        Topic<DatasetMatrix> topic = Topics.matrices(dataset);
        log.cluster().create(List.of(topic));
        Hasher digest = Hashing.sha256().newHasher();
        Outbox outbox = new Outbox(log);
        for (int index = 0; index < size; index++) {
            if (index % ASK_EVERY == 0 && !stillWanted.getAsBoolean()) {
                return Optional.empty();
            }
            Labelled labelled = matrixAt.apply(index);
            byte[] cells = labelled.matrix().toBytes();
            digest.putBytes(cells);
            outbox.send(
                    topic.message(new DatasetMatrix(split.label(), labelled.rule(), index, ByteBuffer.wrap(cells))));
        }
        outbox.flush();
        SplitSeal seal = new SplitSeal(split.label(), size, digest.hash().toString());
        return Optional.of(log.publish(Topics.DATASETS, Datasets.sealed(dataset, seal)));
    }
}
