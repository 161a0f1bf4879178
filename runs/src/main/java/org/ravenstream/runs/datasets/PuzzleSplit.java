package org.ravenstream.runs.datasets;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.ImmutableLongArray;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.wire.AvroSerde;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.SplitSeal;

/**
 * A sealed split of eight-choice puzzles, verified and copied to a scratch file, so that it can be read in any order
 * however large it is. The file goes when this is closed, or when the process dies.
 */
public final class PuzzleSplit implements Closeable {
    private final FileChannel file;
    private final AvroSerde<DatasetPuzzle> serde;
    private final long[] starts;
    private final int[] lengths;

    private PuzzleSplit(FileChannel file, AvroSerde<DatasetPuzzle> serde, int size) {
        this.file = file;
        this.serde = serde;
        starts = new long[size];
        lengths = new int[size];
    }

    /**
     * Waits until the split is sealed, and copies it.
     *
     * @throws IllegalStateException if the log's puzzles are not the ones that were sealed
     */
    public static PuzzleSplit open(EventLog log, String dataset, Split split, Path scratch, StopSignal stop)
            throws IOException {
        SplitSeal seal = Datasets.awaitSeal(log, dataset, split, stop);
        Topic<DatasetPuzzle> topic = Topics.puzzles(dataset);
        PuzzleSplit copy = new PuzzleSplit(
                FileChannel.open(
                        Files.createTempFile(Files.createDirectories(scratch), "puzzles", ""),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE),
                log.codecs().of(topic),
                seal.getCount());
        long[] fingerprints = new long[seal.getCount()];
        try (LogReader reader = log.reader("dataset-reader")) {
            reader.onPartition(topic, Topics.partitionOfPuzzles(split.label()), puzzle -> {
                stop.throwIfRaised();
                checkArgument(puzzle.getIndex() >= 0 && puzzle.getIndex() < copy.size(), "the index is out of range");
                fingerprints[puzzle.getIndex()] = PuzzleEvents.fingerprintOf(puzzle);
                copy.append(puzzle);
            });
            reader.catchUp();
            if (!PuzzleEvents.sealOf(split, ImmutableLongArray.copyOf(fingerprints))
                    .equals(seal)) {
                throw Datasets.brokenSeal(dataset, split);
            }
            return copy;
        } catch (RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    public int size() {
        return starts.length;
    }

    public synchronized DatasetPuzzle get(int index) {
        try {
            return serde.decode(
                    Channels.newInputStream(file.position(starts[index])).readNBytes(lengths[index]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void append(DatasetPuzzle puzzle) {
        byte[] encoded = serde.encode(puzzle);
        try {
            starts[puzzle.getIndex()] = file.position();
            lengths[puzzle.getIndex()] = encoded.length;
            Channels.newOutputStream(file).write(encoded);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot copy the split into the data directory's cache: " + Reasons.of(e), e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
