package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.ravenstream.puzzles.AtomicFile;

/** The files through which a command asks the embedded server to let other hosts in, for as long as it lives. */
record SharingFiles(Path directory) {
    private static final ObjectMapper JSON = new ObjectMapper();

    // Two bytes of one file are locked: the first excludes other commands, and the second tells the server.
    private static final long SOLE_COMMAND = 0;
    private static final long REQUEST = 1;

    FileChannel openLock() throws IOException {
        return FileChannel.open(
                lockFile(), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    boolean tryToBeSoleCommand(FileChannel lock) throws IOException {
        return lock.tryLock(SOLE_COMMAND, 1, false) != null;
    }

    /** The request stands until the lock is closed. */
    void request(Sharing sharing, FileChannel lock) throws IOException {
        Files.deleteIfExists(pid());
        writePrivately(sharingFile(), out -> out.write(JSON.writeValueAsBytes(sharing)));
        lock.lock(REQUEST, 1, false);
    }

    /** What a live command asks for. Only the server may call it, since closing a file drops a process's locks on it. */
    Optional<Sharing> requested() throws IOException {
        if (!Files.exists(lockFile())) {
            return Optional.empty();
        }
        try (FileChannel probe = openLock()) {
            return probe.tryLock(REQUEST, 1, true) == null ? last() : Optional.empty();
        }
    }

    Optional<Sharing> last() throws IOException {
        try {
            return Files.exists(sharingFile())
                    ? Optional.of(JSON.readValue(sharingFile().toFile(), Sharing.class))
                    : Optional.empty();
        } catch (JsonProcessingException quotesASecret) {
            throw new IOException(
                    sharingFile() + " is damaged; delete it to get a new address, secret and certificate");
        }
    }

    /** Written by a server once it answers other hosts. */
    Path pid() {
        return directory.resolve("sharing.pid");
    }

    Path clusterProperties() {
        return directory.resolve("cluster.properties");
    }

    void saveClusterProperties(Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        writePrivately(
                clusterProperties(),
                out -> properties.store(new OutputStreamWriter(out, UTF_8), "For --properties. Keep it private."));
    }

    /** The folder is closed to others, so the file is private even before its own mode is set. */
    private static void writePrivately(Path file, AtomicFile.Content content) throws IOException {
        AtomicFile.write(file, content);
        OwnerOnly.restrict(file);
    }

    private Path sharingFile() {
        return directory.resolve("sharing.json");
    }

    private Path lockFile() {
        return directory.resolve("sharing.lock");
    }
}
