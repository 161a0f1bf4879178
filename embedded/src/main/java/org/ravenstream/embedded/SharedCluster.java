package org.ravenstream.embedded;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.ravenstream.eventlog.UnavailableException;

/** Opens a data directory's broker and registry to other hosts, behind TLS and a secret, until it is closed. */
public final class SharedCluster implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

    private final Closer resources = Closer.create();
    private final SharingFiles files;
    private final Sharing sharing;

    /**
     * Returns once other hosts can connect. A server that runs already is restarted, which its users wait out.
     *
     * @param host and the port default to the last ones, and at first to this machine's name and any free port
     * @param others more settings for {@link #properties}
     */
    public SharedCluster(Path directory, Optional<String> host, Optional<Integer> port, Map<String, String> others)
            throws IOException {
        files = new SharingFiles(directory.toAbsolutePath().normalize());
        try {
            EmbeddedCluster server = new EmbeddedCluster(directory, Duration.ZERO, () -> request(host, port));
            resources.register(server::close);
            awaitSharing(server);
            sharing = files.last().orElseThrow();
            Map<String, String> settings = new HashMap<>(others);
            settings.putAll(sharing.asProperties());
            files.saveClusterProperties(settings);
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    private void request(Optional<String> host, Optional<Integer> port) throws IOException {
        FileChannel lock = resources.register(files.openLock());
        if (!files.tryToBeSoleCommand(lock)) {
            throw new IOException("another raven serve broker has this data directory; its jobs connect with "
                    + "--properties " + properties());
        }
        // The server of a command that was just killed may still have the ports.
        awaitExit(sharingServer());
        files.request(Sharing.keptOrNew(files.last(), files.directory(), host, port), lock);
    }

    private void awaitSharing(EmbeddedCluster server) throws IOException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!Files.exists(files.pid())) {
            if (System.nanoTime() > deadline) {
                throw new UnavailableException("the embedded broker did not restart for other hosts; "
                        + "stop the commands that use this data directory, and try again");
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250));
            server.ensureRunning();
        }
    }

    /** A private file that holds all that another host needs. */
    public Path properties() {
        return files.clusterProperties();
    }

    /** Says where it listens. */
    public String describe() {
        SharedAddress address = sharing.address();
        return "Serving Kafka at " + address.bootstrap() + " and the schema registry at " + address.registry()
                + (address.staysOnThisHost()
                        ? ". That is loopback: for other hosts, give --host an address that they can reach"
                        : "");
    }

    private Optional<ProcessHandle> sharingServer() throws IOException {
        return Files.exists(files.pid())
                ? ProcessHandle.of(Long.parseLong(Files.readString(files.pid())))
                : Optional.empty();
    }

    private static void awaitExit(Optional<ProcessHandle> server) {
        server.ifPresent(process -> process.onExit()
                .completeOnTimeout(process, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join());
    }

    /** Returns once the ports are closed. This host's other commands then start a server for loopback alone. */
    @Override
    public void close() throws IOException {
        Optional<ProcessHandle> server;
        try (resources) {
            server = sharingServer();
        }
        awaitExit(server);
    }
}
