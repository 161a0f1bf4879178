package org.ravenstream.lab.workspace;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.embedded.Keys;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;

/** An open log and checkpoint store: a cluster's, or the data directory's own. */
public final class Workspace implements AutoCloseable {

    /** On a busy node a broker's first answer can be late, and nobody is there to run a task again. */
    private static final int TRIES_OF_TASK = 4;

    private final Closer resources = Closer.create();
    private final Set<Path> locksInUse = ConcurrentHashMap.newKeySet();
    private final DataDirectory directory;
    private final Optional<Path> storePath;
    private final List<String> flags;
    private final Optional<EmbeddedCluster> server;
    private final Optional<Path> credentials;
    private final KafkaLog log;

    private final Caller caller;

    public Workspace(Connection connection, Caller caller) throws IOException {
        this.caller = caller;
        storePath = connection.store();
        flags = connection.flags();
        Optional<LogConfig> cluster = connection.cluster();
        directory = connection.data();
        if (cluster.isEmpty()) {
            openDirectory();
        }
        try {
            server = cluster.isEmpty() ? Optional.of(startEmbedded()) : Optional.empty();
            credentials = server.map(EmbeddedCluster::clientProperties).or(connection::file);
            log = connect(
                    cluster.orElseGet(
                            () -> connection.embedded(server.orElseThrow().keys())),
                    cluster.isEmpty() && directory.isOfTask() ? TRIES_OF_TASK : 1);
            resources.register(log::close);
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    private static KafkaLog connect(LogConfig config, int tries) {
        try {
            return KafkaLog.connect(config);
        } catch (UnavailableException e) {
            if (tries == 1) {
                throw e;
            }
            return connect(config, tries - 1);
        }
    }

    private EmbeddedCluster startEmbedded() throws IOException {
        // A scheduler kills what a task leaves behind, and a broker that idled here would keep the task out elsewhere.
        boolean leavesNothing = directory.isOfTask();
        EmbeddedCluster started =
                new EmbeddedCluster(directory.embedded(), leavesNothing ? Duration.ZERO : caller.brokerIdleLimit());
        resources.register(leavesNothing ? started::closeAndAwaitExit : started::close);
        Ports ports = started.keys().ports();
        caller.note("Kafka at " + ports.bootstrap() + ", schema registry at " + ports.registryAddress());
        return started;
    }

    /** The properties file that another program can log in with. */
    public Optional<Path> credentials() {
        return credentials;
    }

    /** A data directory's stays the same, so that a bookmark works. It gives no way into the broker. */
    public String dashboardToken() {
        return server.map(own -> own.keys().passwordFor("dashboard")).orElseGet(Keys::newSecret);
    }

    /** By name. Where there is no log yet, none is started. */
    public static Map<String, ImportedSpec> importedDatasets(Connection connection, Caller caller) throws IOException {
        if (connection.isUnused()) {
            return Map.of();
        }
        try (Workspace workspace = new Workspace(connection, caller)) {
            return Datasets.read(workspace.log()).imported();
        }
    }

    public Path journals() {
        return directory.journals();
    }

    public KafkaLog log() {
        return log;
    }

    /** A process that opens one of these a second time would release it on closing. */
    public Set<Path> locksInUse() {
        return locksInUse;
    }

    public boolean isEmbedded() {
        return server.isPresent();
    }

    /** On the embedded broker's disk. A cluster's is not known. */
    public long freeBytes() throws IOException {
        return isEmbedded() ? Files.getFileStore(directory.root()).getUsableSpace() : Long.MAX_VALUE;
    }

    public boolean hasStore() {
        return storePath.isPresent();
    }

    public CheckpointStore openStore() throws IOException {
        return DirectoryStore.open(storePath.orElseThrow(Workspace::noStore));
    }

    public static InvalidInputException noStore() {
        return new InvalidInputException("a cluster needs a checkpoint store; give --store a shared directory");
    }

    /** On a cluster only workers need it, so that looking at one leaves nothing behind. */
    public DataDirectory openDirectory() throws IOException {
        directory.open();
        caller.logTo(directory.logFile());
        return directory;
    }

    /** The flags with which another command opens it. */
    public List<String> flags() {
        return flags;
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
