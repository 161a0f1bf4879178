package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import com.google.common.io.MoreFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.PuzzleFile;

/** The files in a tar archive, which can only be read from its start. Nothing is unpacked to disk. */
final class TarSource extends PuzzleSource {
    private static final int BUFFER_BYTES = 1 << 16;

    private static final int TAIL_BYTES = 4096;
    private static final int KILOBYTE = 1000;

    private final boolean compressed;
    private final long size;

    TarSource(Path path, boolean compressed) throws IOException {
        super(path);
        this.compressed = compressed;
        size = Files.size(path);
    }

    @Override
    public String unit() {
        return "kB";
    }

    @Override
    public long length() {
        return size / KILOBYTE;
    }

    @Override
    boolean isSeekable() {
        return false;
    }

    /** A gzip file ends with a checksum of all that it holds. A plain one must be read whole. */
    @Override
    void fingerprint(Hasher hasher) throws IOException {
        ByteSource file = MoreFiles.asByteSource(path());
        hasher.putLong(size)
                .putBytes((compressed ? file.slice(Math.max(0, size - TAIL_BYTES), TAIL_BYTES) : file)
                        .hash(Hashing.crc32c())
                        .asBytes());
    }

    @Override
    boolean forEach(Predicate<Entry> visitor) throws IOException {
        try (CountingInputStream file = new CountingInputStream(Files.newInputStream(path()));
                InputStream unpacked = reading(() -> compressed
                        ? new GZIPInputStream(file, BUFFER_BYTES)
                        : new BufferedInputStream(file, BUFFER_BYTES));
                TarArchiveInputStream tar = new TarArchiveInputStream(unpacked, UTF_8.name())) {
            for (TarArchiveEntry entry = reading(tar::getNextEntry);
                    entry != null;
                    entry = reading(tar::getNextEntry)) {
                String name = inFolder(entry.getName());
                if (entry.isFile() && isWanted(name)) {
                    // Read here, since a break in the stream is the archive's fault and not this file's.
                    byte[] content = reading(() -> tar.readNBytes(PuzzleFile.MAX_BYTES + 1));
                    if (!visitor.test(
                            new Entry(name, () -> new ByteArrayInputStream(content), file.getCount() / KILOBYTE))) {
                        return false;
                    }
                }
            }
            // Only at its end does gzip compare its checksum.
            reading(() -> ByteStreams.exhaust(unpacked));
            return true;
        }
    }

    private <T extends @Nullable Object> T reading(IOSupplier<T> read) {
        try {
            return read.get();
        } catch (IOException e) {
            throw new InvalidInputException(path() + " is truncated or damaged as a "
                    + (compressed ? ".tar.gz" : ".tar") + " file (" + Reasons.of(e) + "); download or copy it again");
        }
    }
}
