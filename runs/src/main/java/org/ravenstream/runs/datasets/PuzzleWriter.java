package org.ravenstream.runs.datasets;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.ImmutableLongArray;
import java.util.List;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Outbox;
import org.ravenstream.eventlog.Place;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetPuzzle;

/** Streams a split of eight-choice puzzles into the log in order, and seals it. */
public final class PuzzleWriter {
    private final EventLog log;
    private final String dataset;
    private final Split split;
    private final Topic<DatasetPuzzle> topic;
    private final Outbox outbox;
    private final ImmutableLongArray.Builder fingerprints = ImmutableLongArray.builder();
    private int count;

    public PuzzleWriter(EventLog log, String dataset, Split split) {
        this.log = log;
        this.dataset = dataset;
        this.split = split;
        topic = Topics.puzzles(dataset);
        outbox = new Outbox(log);
        log.create(List.of(topic));
    }

    /** The index that the next puzzle must have. */
    public int count() {
        return count;
    }

    public void add(DatasetPuzzle puzzle) {
        checkArgument(puzzle.getIndex() == count, "puzzle %s is out of turn", puzzle.getIndex());
        outbox.send(topic.message(puzzle));
        skip(PuzzleEvents.fingerprintOf(puzzle));
    }

    /** Counts a puzzle that the log already has at the next index. */
    public void skip(long fingerprint) {
        fingerprints.add(fingerprint);
        count++;
    }

    public void flush() {
        outbox.flush();
    }

    /** Returns where the seal was written. */
    public Place seal() {
        outbox.flush();
        return log.publish(Topics.DATASETS, Datasets.sealed(dataset, PuzzleEvents.sealOf(split, fingerprints.build())));
    }
}
