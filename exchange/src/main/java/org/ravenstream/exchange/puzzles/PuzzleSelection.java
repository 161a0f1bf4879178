package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Consumer;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.pictures.Pictures;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.ImportRequest;

/**
 * Which of a source's puzzles to import, and at what size.
 *
 * @param side larger pictures are shrunk to this
 * @param only a RAVEN configuration, if the others are to be left out
 */
public record PuzzleSelection(PuzzleSource source, int side, Optional<Configuration> only) {
    private static final int SAMPLED = 64;

    /** Kafka's own bytes for each record, and the labels. */
    private static final int RECORD_BYTES = 250;

    /** About how many puzzles there are, and how much of the log they take. */
    public record Estimate(long puzzles, long bytes) {}

    public PuzzleSelection {
        if (side < Pictures.MIN_SIDE || side > Pictures.MAX_SIDE) {
            throw new InvalidInputException(
                    "--side: " + side + " is out of range; give " + Pictures.MIN_SIDE + " to " + Pictures.MAX_SIDE);
        }
    }

    /** The event that announces these puzzles under a name. */
    public DatasetEvent request(String name) throws IOException {
        return DatasetRequests.ofImport(new ImportRequest(
                name, fingerprint(), side, only.map(Configuration::label).orElse(null)));
    }

    public String fingerprint() throws IOException {
        Hasher hasher = Hashing.sha256()
                .newHasher()
                .putInt(side)
                .putString(only.map(Configuration::label).orElse(""), UTF_8);
        source.fingerprint(hasher);
        return hasher.hash().toString();
    }

    /** Goes by a few puzzles: from all over a folder or ZIP file, and from the start of a tar archive. */
    public Estimate estimate() throws IOException {
        LongSummaryStatistics sampled = new LongSummaryStatistics();
        LongSummaryStatistics met = new LongSummaryStatistics();
        List<String> problems = new ArrayList<>();
        source.forEach(entry -> {
            if (!isWanted(entry)) {
                return true;
            }
            met.accept(entry.done());
            if (!source.isSeekable() || entry.done() * SAMPLED >= sampled.getCount() * source.length()) {
                read(entry, problems::add)
                        .ifPresent(
                                file -> sampled.accept(file.puzzle().pictures().deflate().length + RECORD_BYTES));
            }
            return source.isSeekable() || sampled.getCount() < SAMPLED;
        });
        if (sampled.getCount() == 0) {
            throw new InvalidInputException("--dataset: " + source.path() + " has no "
                    + only.map(one -> one.label() + " ").orElse("") + "puzzles"
                    + (problems.isEmpty()
                            ? "; give one with files like center_single/RAVEN_0_train.npz or PGM_neutral_train_0.npz"
                            : " that can be read, among " + problems.size() + " files: " + problems.get(0)));
        }
        long puzzles = source.isSeekable() || sampled.getCount() < SAMPLED
                ? met.getCount()
                : met.getCount() * source.length() / Math.max(1, met.getMax());
        return new Estimate(puzzles, Math.round(puzzles * sampled.getAverage()));
    }

    /** Reads the wanted puzzles of some splits in order, and names each file that is damaged. */
    public void forEach(Collection<Split> splits, Consumer<PuzzleFile> visitor, Consumer<String> problems)
            throws IOException {
        source.forEach(entry -> {
            if (isWanted(entry)
                    && PuzzleFile.splitOf(entry.name()).map(splits::contains).orElse(true)) {
                read(entry, problems).ifPresent(visitor);
            }
            return true;
        });
    }

    boolean isWanted(PuzzleSource.Entry entry) {
        return only.map(one -> one.label().equals(PuzzleFile.groupOf(entry.name())))
                .orElse(true);
    }

    /** Reads a file, or says what is wrong with it. */
    Optional<PuzzleFile> read(PuzzleSource.Entry entry, Consumer<String> problems) {
        if (PuzzleFile.splitOf(entry.name()).isEmpty()) {
            problems.accept(entry.name()
                    + " is not named like RAVEN_0_train.npz or PGM_neutral_train_0.npz, so its split is unknown");
            return Optional.empty();
        }
        try (InputStream in = entry.content().get()) {
            return Optional.of(PuzzleFile.read(entry.name(), in.readNBytes(PuzzleFile.MAX_BYTES + 1))
                    .withSideAtMost(side));
        } catch (InvalidInputException e) {
            problems.accept(entry.name() + " " + e.getMessage());
        } catch (IOException e) {
            problems.accept(entry.name() + " cannot be read: " + Reasons.of(e));
        }
        return Optional.empty();
    }
}
