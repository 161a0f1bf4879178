package org.ravenstream.cli.wiring;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.LogFollowers;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Connection;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import picocli.CommandLine.Option;

/** The options that say where the log and the checkpoints are. Secrets have no flags, since ps would show them. */
public final class WorkspaceOptions {
    private final Map<String, String> flags = new HashMap<>();

    @Option(names = "--data", paramLabel = "DIR", order = 90, description = "Where state lives. Default: .raven")
    void data(@Nullable String value) {
        set("data", value);
    }

    @Option(names = "--bootstrap", paramLabel = "HOST:PORT", order = 91, description = "Use this Kafka cluster.")
    void bootstrap(@Nullable String value) {
        set("bootstrap", value);
    }

    @Option(names = "--registry", paramLabel = "URL", order = 92, description = "The cluster's schema registry.")
    void registry(@Nullable String value) {
        set("registry", value);
    }

    @Option(names = "--store", paramLabel = "DIR", order = 93, description = "The cluster's shared checkpoint store.")
    void store(@Nullable String value) {
        set("store", value);
    }

    @Option(names = "--prefix", paramLabel = "NAME", order = 94, description = "Starts topics' names. Default: raven")
    void prefix(@Nullable String value) {
        set("prefix", value);
    }

    @Option(names = "--partitions", paramLabel = "N", order = 95, description = "For new topics. Default: 2")
    void partitions(@Nullable String value) {
        set("partitions", value);
    }

    @Option(
            names = "--replication",
            paramLabel = "N",
            order = 96,
            description = "For new topics. Default: the broker's.")
    void replication(@Nullable String value) {
        set("replication", value);
    }

    @Option(
            names = "--properties",
            paramLabel = "FILE",
            order = 97,
            description = "These settings and any secrets; see docs/cluster.md.")
    void properties(@Nullable String value) {
        set("properties", value);
    }

    private void set(String key, @Nullable String value) {
        if (value != null) {
            flags.put(key, value);
        }
    }

    public boolean isUnused() throws IOException {
        return connection().isUnused();
    }

    /** Refuses to go on without a log, for a command that needs something in it. */
    public void requireRuns() throws IOException {
        if (isUnused()) {
            throw new InvalidInputException(
                    "there are no runs in " + dataPath() + "; start one with raven demo, or give another --data");
        }
    }

    void requireStore() throws IOException {
        if (storePath().isEmpty()) {
            throw Workspace.noStore();
        }
    }

    public Optional<LogConfig> cluster() throws IOException {
        return connection().cluster();
    }

    public Path dataPath() throws IOException {
        return connection().dataPath();
    }

    public Optional<Path> storePath() throws IOException {
        return connection().store();
    }

    public Workspace open(Terminal terminal) throws IOException {
        Caller caller = new CommandCaller(terminal::note, Caller.USUAL_IDLE_LIMIT);
        Workspace workspace = new Workspace(connection(), caller);
        LogFollowers.catchUp(workspace, caller);
        return workspace;
    }

    public Lab openLab(Consumer<String> notes) throws IOException {
        Lab lab = new Lab(connection(), new CommandCaller(notes, Caller.USUAL_IDLE_LIMIT));
        lab.logs().catchUp();
        return lab;
    }

    /** A broker that this starts does not wait for a next command. */
    public Lab openLabLeavingNothing(Consumer<String> notes) throws IOException {
        return new Lab(connection(), new CommandCaller(notes, Duration.ZERO));
    }

    private record CommandCaller(Consumer<String> notes, Duration brokerIdleLimit) implements Caller {
        @Override
        public void note(String line) {
            notes.accept(line);
        }

        @Override
        public void logTo(Path file) {
            Logs.alsoTo(file);
        }

        @Override
        public int lostProcesses() {
            return Relaunch.losses();
        }
    }

    /** The log's imported datasets by name. It is opened only if they are asked for, and then only once. */
    public Supplier<Map<String, ImportedSpec>> importedDatasets() {
        return Suppliers.memoize(() -> Uncheck.get(() ->
                Workspace.importedDatasets(connection(), new CommandCaller(line -> {}, Caller.USUAL_IDLE_LIMIT))));
    }

    public Connection connection() throws IOException {
        return new Connection(flags, System.getenv());
    }
}
