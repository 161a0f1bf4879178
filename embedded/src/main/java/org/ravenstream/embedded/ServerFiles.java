package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.ravenstream.puzzles.AtomicFile;

/** The files through which commands and the embedded server find, and exclude, each other. */
record ServerFiles(Path directory) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SERVER_LOCK = "server.lock";

    /** Held by the server for its whole life: a second broker would damage the first one's log. */
    FileChannel serverLock() throws IOException {
        return openLock(SERVER_LOCK);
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

    Path claim() {
        return directory.resolve("host");
    }

    /** The keys in use, or last used. */
    Optional<Keys> keys() throws IOException {
        return Files.exists(keysFile())
                ? Optional.of(JSON.readValue(keysFile().toFile(), Keys.class))
                : Optional.empty();
    }

    /** Whether the directory was made by linking to another's files, as cp -l does. */
    boolean isLinkedCopy() throws IOException {
        Optional<Path> home = keys().map(keys -> Path.of(keys.home()));
        return home.isPresent()
                && Files.exists(home.get().resolve(SERVER_LOCK))
                && Files.exists(directory.resolve(SERVER_LOCK))
                && !Files.isSameFile(home.get(), directory)
                && Files.isSameFile(home.get().resolve(SERVER_LOCK), directory.resolve(SERVER_LOCK));
    }

    void save(Keys keys) throws IOException {
        String properties = keys.asProperties().entrySet().stream()
                .map(setting -> setting + "\n")
                .collect(joining());
        AtomicFile.write(clientProperties(), out -> out.write(properties.getBytes(UTF_8)));
        AtomicFile.write(keysFile(), out -> out.write(JSON.writeValueAsBytes(keys)));
        OwnerOnly.restrict(clientProperties());
        OwnerOnly.restrict(keysFile());
        Files.deleteIfExists(portsOfOpenServer());
    }

    /** There if the last server was of a release that had no secrets. */
    Path portsOfOpenServer() {
        return directory.resolve("ports.json");
    }

    /** What the owner's other programs log in with. */
    Path clientProperties() {
        return directory.resolve("client.properties");
    }

    private Path keysFile() {
        return directory.resolve("keys.json");
    }

    private FileChannel openLock(String name) throws IOException {
        return FileChannel.open(
                directory.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }
}
