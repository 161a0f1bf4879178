package org.ravenstream.exchange.archive;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ZipArchive;

/** What {@code raven archive} wrote: one run, or a sweep. */
public sealed interface ArchiveFile permits Archive, SweepArchive {
    /** The run's or the sweep's. */
    String name();

    /** Its runs, by the names that they get if it is restored under this one. */
    Map<String, Archive> runsUnder(String name);

    static ArchiveFile open(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new InvalidInputException(path + " is not a file; give one that raven archive wrote");
        }
        try {
            ZipArchive zip = new ZipArchive(path);
            JsonNode header = ArchiveFormat.header(zip, "");
            return header.path("format").asInt() == ArchiveFormat.OF_SWEEP
                    ? SweepArchive.read(path, zip, header)
                    : new Archive(path, zip, "");
        } catch (InvalidInputException e) {
            throw new InvalidInputException(path + " " + e.getMessage());
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            // Avro allocates whatever a length claims, and recurses as deeply as a schema does.
            throw new InvalidInputException(path + " cannot be read, and may be damaged: " + Reasons.of(e));
        }
    }
}
