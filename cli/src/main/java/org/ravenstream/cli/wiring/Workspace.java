package org.ravenstream.cli.wiring;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.store.CheckpointStore;
import org.ravenstream.eventlog.store.DirectoryStore;
import org.ravenstream.puzzles.InvalidInputException;

/** An open log and checkpoint store: a cluster's, or the data directory's own. */
public final class Workspace implements AutoCloseable {
    private static final Duration BROKER_IDLE_LIMIT = Duration.ofSeconds(60);

    private final Closer resources = Closer.create();
    private final DataDirectory directory;
    private final Optional<Path> storePath;
    private final boolean embedded;
    private final EventLog log;

    Workspace(Connection connection, Optional<Path> storePath, Terminal terminal) throws IOException {
        this.storePath = storePath;
        Optional<LogConfig> cluster = connection.cluster();
        embedded = cluster.isEmpty();
        directory = connection.data();
        if (embedded) {
            openDirectory();
        }
        try {
            log = EventLog.connect(embedded ? connection.embedded(startEmbedded(terminal)) : cluster.get());
            resources.register(log::close);
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    private Ports startEmbedded(Terminal terminal) throws IOException {
        EmbeddedCluster server = new EmbeddedCluster(directory.embedded(), BROKER_IDLE_LIMIT);
        resources.register(server::close);
        Ports ports = server.ports();
        terminal.note("Kafka at " + ports.bootstrap() + ", schema registry at " + ports.registryAddress());
        return ports;
    }

    public EventLog log() {
        return log;
    }

    public boolean isEmbedded() {
        return embedded;
    }

    /** On the embedded broker's disk. A cluster's is not known. */
    long freeBytes() throws IOException {
        return embedded ? Files.getFileStore(directory.root()).getUsableSpace() : Long.MAX_VALUE;
    }

    public boolean hasStore() {
        return storePath.isPresent();
    }

    public CheckpointStore openStore() throws IOException {
        return DirectoryStore.open(storePath.orElseThrow(Workspace::noStore));
    }

    static InvalidInputException noStore() {
        return new InvalidInputException("a cluster needs a checkpoint store; give --store a shared directory");
    }

    /** On a cluster only workers need it, so that looking at one leaves nothing behind. */
    DataDirectory openDirectory() throws IOException {
        directory.open();
        Logs.alsoTo(directory.logFile());
        return directory;
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
