package org.ravenstream.runs.store;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.schemas.events.StoredFile;

/** Where checkpoint files live. Files are written once and whole, so an object store could stand behind this. */
public interface CheckpointStore {

    /** Returns only once the file is durable. */
    StoredFile put(String location, AtomicFile.Content content) throws IOException;

    /** Takes in a file of another store, which stays as it is. */
    default void adopt(StoredFile file, Path original) throws IOException {
        put(file.getLocation(), out -> {
            try (HashingInputStream in = new HashingInputStream(Hashing.sha256(), Files.newInputStream(original))) {
                in.transferTo(out);
                if (!in.hash().toString().equals(file.getDigest())) {
                    throw new IOException(original + " is corrupt");
                }
            }
        });
    }

    InputStream open(String location) throws IOException;

    /** The locations of all files below a folder. */
    List<String> list(String folder) throws IOException;

    void delete(String location) throws IOException;

    long freeBytes() throws IOException;

    default void deleteAll(String folder) throws IOException {
        for (String location : list(folder)) {
            delete(location);
        }
    }

    /** Whether a file is there, and has its digest. */
    default boolean isIntact(StoredFile file) throws IOException {
        return list(file.getLocation().replaceFirst("/[^/]*$", "")).contains(file.getLocation()) && hasItsDigest(file);
    }

    private boolean hasItsDigest(StoredFile file) throws IOException {
        try (HashingInputStream in = new HashingInputStream(Hashing.sha256(), open(file.getLocation()))) {
            ByteStreams.exhaust(in);
            return in.hash().toString().equals(file.getDigest());
        }
    }

    /** Parses a file, once its digest has been verified. */
    default <T> T read(StoredFile file, IOFunction<InputStream, T> parser) throws IOException {
        if (!hasItsDigest(file)) {
            throw new IOException("the checkpoint file " + file.getLocation()
                    + " is corrupt; restore it from a backup, or import it again");
        }
        try (InputStream in = new BufferedInputStream(open(file.getLocation()))) {
            return parser.apply(in);
        }
    }
}
