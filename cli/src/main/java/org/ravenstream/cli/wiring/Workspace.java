package org.ravenstream.cli.wiring;

import com.google.common.io.Closer;
import java.io.IOException;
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

/** An open log and checkpoint store: a cluster's, or the data directory's own. */
public final class Workspace implements AutoCloseable {
    private static final Duration BROKER_IDLE_LIMIT = Duration.ofSeconds(60);

    private final Closer resources = Closer.create();
    private final DataDirectory directory;
    private final CheckpointStore store;
    private final EventLog log;

    Workspace(DataDirectory directory, Optional<LogConfig> cluster, String prefix, Path store, Terminal terminal)
            throws IOException {
        this.directory = directory;
        this.store = new DirectoryStore(store);
        directory.open();
        Logs.alsoTo(directory.logFile());
        try {
            log = EventLog.connect(cluster.isPresent() ? cluster.get() : startEmbedded(prefix, terminal));
            resources.register(log::close);
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    private LogConfig startEmbedded(String prefix, Terminal terminal) throws IOException {
        EmbeddedCluster embedded = new EmbeddedCluster(directory.embedded(), BROKER_IDLE_LIMIT);
        resources.register(embedded::close);
        Ports ports = embedded.ports();
        terminal.note("Kafka at " + ports.bootstrap() + ", schema registry at " + ports.registryAddress());
        return new LogConfig(ports.bootstrap(), ports.registryAddress(), prefix);
    }

    public EventLog log() {
        return log;
    }

    public CheckpointStore store() {
        return store;
    }

    DataDirectory directory() {
        return directory;
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
