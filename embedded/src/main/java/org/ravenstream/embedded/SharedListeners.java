package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.Credentials;
import org.ravenstream.puzzles.AtomicFile;

/** The embedded server's listeners for other hosts. It has them only while a {@link SharedCluster} asks. */
final class SharedListeners implements AutoCloseable {
    private final ServerFiles serverFiles;
    private final SharingFiles files;
    private final Optional<Sharing> sharing;
    private Optional<RegistryServer> registry = Optional.empty();

    SharedListeners(ServerFiles serverFiles) throws IOException {
        this.serverFiles = serverFiles;
        files = new SharingFiles(serverFiles.directory());
        sharing = files.requested();
    }

    Map<String, String> brokerSettings(Keys keys) {
        return sharing.map(shared -> shared.addedTo(keys)).orElseGet(keys::brokerSettings);
    }

    /** Call it once the broker runs. */
    void openRegistry(Keys keys) throws IOException {
        if (sharing.isPresent()) {
            Sharing shared = sharing.get();
            registry = Optional.of(RegistryServer.overTls(
                    keys.config(),
                    shared.address().registrySocket(),
                    Credentials.basic(shared.logins().registry()),
                    shared.tls().serverContext()));
            String pid = String.valueOf(ProcessHandle.current().pid());
            AtomicFile.write(files.pid(), out -> out.write(pid.getBytes(UTF_8)));
        }
    }

    /** Kafka cannot advertise a new listener while it runs, so the server ends, and its users start another. */
    void exitIfRequestChanged() throws IOException {
        if (!files.requested().equals(sharing)) {
            try (FileChannel starting = serverFiles.startLock()) {
                // With this lock, a command that comes now waits instead of finding a server that is going.
                if (starting.tryLock() != null) {
                    System.exit(0);
                }
            }
        }
    }

    @Override
    public void close() {
        registry.ifPresent(RegistryServer::close);
    }
}
