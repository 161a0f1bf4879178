package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.service.Host;
import org.ravenstream.puzzles.AtomicFile;

/** The files through which commands and the embedded server find, and exclude, each other. */
record ServerFiles(Path directory) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration CLAIM_LIFE = Duration.ofMinutes(2);

    /** Held by the server for its whole life: a second broker would damage the first one's log. */
    FileChannel serverLock() throws IOException {
        return openLock("server.lock");
    }

    /** Shared by the commands that use the server, which takes it exclusively to exit. */
    FileChannel usersLock() throws IOException {
        return openLock("users.lock");
    }

    /** Held by a command while it looks for the server or starts it. */
    FileChannel startLock() throws IOException {
        return openLock("start.lock");
    }

    Path kafka() {
        return directory.resolve("kafka");
    }

    Path log() {
        return directory.resolve("server.log");
    }

    /** Written by the server once it answers. */
    Path pid() {
        return directory.resolve("server.pid");
    }

    /** Says which host the server is on. Locks alone would not do, since network file systems may not share them. */
    void claimForThisHost() throws IOException {
        AtomicFile.write(claim(), out -> out.write(Host.name().getBytes(UTF_8)));
    }

    void renewClaim() throws IOException {
        Files.setLastModifiedTime(claim(), FileTime.from(Instant.now()));
    }

    void releaseClaim() {
        try {
            Files.deleteIfExists(claim());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The other host whose server has renewed its claim lately, if there is one. */
    Optional<String> otherHost() throws IOException {
        try {
            boolean fresh = Files.getLastModifiedTime(claim())
                    .toInstant()
                    .plus(CLAIM_LIFE)
                    .isAfter(Instant.now());
            return Optional.of(Files.readString(claim()).strip()).filter(host -> fresh && !host.equals(Host.name()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private Path claim() {
        return directory.resolve("host");
    }

    /** The ports in use, or last used. */
    Ports ports() throws IOException {
        return Files.exists(portsFile()) ? JSON.readValue(portsFile().toFile(), Ports.class) : Ports.ANY;
    }

    void save(Ports ports) throws IOException {
        AtomicFile.write(portsFile(), out -> out.write(JSON.writeValueAsBytes(ports)));
    }

    private Path portsFile() {
        return directory.resolve("ports.json");
    }

    private FileChannel openLock(String name) throws IOException {
        return FileChannel.open(
                directory.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }
}
