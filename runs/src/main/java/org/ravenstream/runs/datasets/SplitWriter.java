package org.ravenstream.runs.datasets;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.List;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Outbox;
import org.ravenstream.eventlog.Place;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.SplitSeal;

/** Streams a split of matrices into the log in order, and seals it. Readers place them by index, so repeating is harmless. */
public final class SplitWriter {
    private final EventLog log;
    private final String dataset;
    private final Split split;
    private final Topic<DatasetMatrix> topic;
    private final Outbox outbox;
    private final Hasher digest = Hashing.sha256().newHasher();
    private int count;

    public SplitWriter(EventLog log, String dataset, Split split) {
        this.log = log;
        this.dataset = dataset;
        this.split = split;
        topic = Topics.matrices(dataset);
        outbox = new Outbox(log);
        log.create(List.of(topic));
    }

    /** Takes a matrix with the id of its rule, or -1 if it follows none. */
    public void add(Matrix matrix, int rule) {
        byte[] cells = matrix.toBytes();
        digest.putBytes(cells);
        outbox.send(topic.message(new DatasetMatrix(split.label(), rule, count++, ByteBuffer.wrap(cells))));
    }

    /** Returns where the seal was written. */
    public Place seal() {
        outbox.flush();
        SplitSeal seal = new SplitSeal(split.label(), count, digest.hash().toString());
        return log.publish(Topics.DATASETS, Datasets.sealed(dataset, seal));
    }
}
