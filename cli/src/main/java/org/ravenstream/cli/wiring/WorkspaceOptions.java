package org.ravenstream.cli.wiring;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine.Option;

/** The options that say where the log and the checkpoints are. */
public final class WorkspaceOptions {
    @Option(names = "--data", paramLabel = "DIR", order = 90, description = "Where state lives. Default: .raven")
    Path data = Path.of(".raven");

    @Option(names = "--bootstrap", paramLabel = "HOST:PORT", order = 91, description = "Use this Kafka cluster.")
    @Nullable
    String bootstrap;

    @Option(names = "--registry", paramLabel = "URL", order = 92, description = "The cluster's schema registry.")
    @Nullable
    URI registry;

    @Option(names = "--store", paramLabel = "DIR", order = 93, description = "The cluster's shared checkpoint store.")
    @Nullable
    Path store;

    @Option(names = "--prefix", paramLabel = "NAME", order = 94, description = "Starts topics' names. Default: raven")
    String prefix = LogConfig.DEFAULT_PREFIX;

    /** Whether there is no log yet, so that a command which only reads need not start one. */
    public boolean isUnused() {
        return cluster().isEmpty() && !new DataDirectory(data).isInUse();
    }

    /** Refuses to go on without a log, for a command that needs a run. */
    public void requireRuns() {
        if (isUnused()) {
            throw new InvalidInputException(
                    "there are no runs in " + data + "; start one with raven demo, or give another --data");
        }
    }

    /** Opens the log for a command that reads no checkpoints. */
    public Workspace open(Terminal terminal) throws IOException {
        DataDirectory directory = new DataDirectory(data);
        return new Workspace(directory, cluster(), prefix, store == null ? directory.checkpoints() : store, terminal);
    }

    /** Opens the log for a command that runs workers. */
    public Workspace openForWork(Terminal terminal) throws IOException {
        if (cluster().isPresent() && store == null) {
            throw new InvalidInputException("a cluster needs a checkpoint store; give --store a shared directory");
        }
        return open(terminal);
    }

    private Optional<LogConfig> cluster() {
        if ((bootstrap == null) != (registry == null)) {
            throw new InvalidInputException(
                    "a cluster needs a broker and a registry; give both --bootstrap and --registry");
        }
        return bootstrap == null || registry == null
                ? Optional.empty()
                : Optional.of(new LogConfig(bootstrap, registry, prefix));
    }
}
