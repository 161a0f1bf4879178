package org.ravenstream.embedded;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.puzzles.AtomicFile;

/** The files through which commands and the embedded server find, and exclude, each other. */
record ServerFiles(Path directory) {
    private static final ObjectMapper JSON = new ObjectMapper();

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
