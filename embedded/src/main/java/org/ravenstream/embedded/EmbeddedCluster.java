package org.ravenstream.embedded;

import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.ravenstream.embedded.broker.Segments;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.puzzles.InvalidInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A command's hold on the embedded broker and registry. It starts them if need be, and restarts them if they die. */
public final class EmbeddedCluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedCluster.class);
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration EXIT_LIMIT = Duration.ofSeconds(15);
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(2);

    private static final long LITTLE_DISK = 10_000_000;

    private final ServerFiles files;
    private final Duration idleLimit;
    private final FileChannel users;
    private final Keys keys;
    private final Thread watchdog;
    private final StopSignal closed = new StopSignal();

    /** At most one may be open for a directory in each process. */
    public EmbeddedCluster(Path directory, Duration idleLimit) throws IOException {
        this(directory, idleLimit, () -> {});
    }

    /** Takes what to do once the directory is known to be usable here, and before a server is looked for. */
    EmbeddedCluster(Path directory, Duration idleLimit, IORunnable preparation) throws IOException {
        if (directory.toAbsolutePath().toString().contains(",")) {
            throw new InvalidInputException(
                    "Kafka cannot use " + directory.toAbsolutePath() + "; give --data a path without a comma");
        }
        files = new ServerFiles(Files.createDirectories(directory).toAbsolutePath());
        OwnerOnly.restrict(directory);
        if (files.isLinkedCopy()) {
            throw new InvalidInputException(
                    directory + " shares its files with another data directory through hard links, "
                            + "and would damage it; copy it with cp -a");
        }
        if (new HostClaim(files.claim()).outwaitOtherHost(HostClaim.LONGEST_SILENCE)) {
            awaitLockOfOtherHost();
        }
        this.idleLimit = idleLimit;
        users = files.usersLock();
        try {
            stopIfOpenToAll();
            users.lock(0, Long.MAX_VALUE, true);
            preparation.run();
            keys = ensureRunning();
        } catch (IOException | RuntimeException e) {
            users.close();
            throw e;
        }
        watchdog = new Thread(this::keepRunning, "embedded-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    /** The log in a directory, to be read without its server. */
    public static Segments segmentsIn(Path directory) {
        return new Segments(new ServerFiles(directory).kafka());
    }

    public Keys keys() {
        return keys;
    }

    /** A file for {@code --properties}, with the credentials alone. */
    public Path clientProperties() {
        return files.clientProperties();
    }

    /** A network file system may keep the locks of a dead host for a minute or two. */
    private void awaitLockOfOtherHost() throws IOException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        HostClaim claim = new HostClaim(files.claim());
        while (isServerAlive() && !claim.isOfThisHost()) {
            if (System.nanoTime() > deadline) {
                throw new UnavailableException(
                        "another host still holds the lock of " + files.directory() + "; end its commands first");
            }
            Uninterruptibles.sleepUninterruptibly(WATCH_INTERVAL);
        }
    }

    /** A server that asks for no secret gives way to one that does. */
    private void stopIfOpenToAll() throws IOException {
        try (FileChannel starting = files.startLock()) {
            starting.lock();
            if (!Files.exists(files.portsOfOpenServer()) || !Files.exists(files.pid()) || !isServerAlive()) {
                return;
            }
            try (FileLock alone = users.tryLock();
                    FileChannel server = files.serverLock()) {
                if (alone == null) {
                    throw new UnavailableException("a command of an earlier release is using "
                            + files.directory().getParent()
                            + ", whose broker asks for no secret; stop that command first");
                }
                ProcessHandle.of(Long.parseLong(Files.readString(files.pid()))).ifPresent(ProcessHandle::destroy);
                server.lock();
            }
        }
    }

    private void keepRunning() {
        String lastReason = "";
        while (!closed.await(WATCH_INTERVAL)) {
            try {
                if (!ensureRunning().equals(keys)) {
                    LOG.error("the embedded broker came back on other ports; stop this command and run it again");
                    return;
                }
                lastReason = "";
            } catch (IOException | UnavailableException e) {
                if (!Reasons.of(e).equals(lastReason)) {
                    lastReason = Reasons.of(e);
                    LOG.warn("{}", lastReason);
                }
            }
        }
    }

    synchronized Keys ensureRunning() throws IOException {
        try (FileChannel starting = files.startLock()) {
            starting.lock();
            long deadline = System.nanoTime() + START_LIMIT.toNanos();
            Optional<Process> started = isServerAlive() ? Optional.empty() : Optional.of(startServer());
            while (!Files.exists(files.pid())) {
                boolean alive = started.isPresent() ? started.get().isAlive() : isServerAlive();
                if (!alive || System.nanoTime() > deadline) {
                    boolean full = Files.getFileStore(files.directory()).getUsableSpace() < LITTLE_DISK;
                    throw new UnavailableException("the embedded broker did not start"
                            + (full
                                    ? ", as the disk of " + files.directory() + " is full; free some space"
                                    : lastWords() + "; see " + files.log()));
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            }
            return files.keys().orElseThrow();
        }
    }

    private String lastWords() throws IOException {
        try (Stream<String> lines = Files.lines(files.log(), StandardCharsets.ISO_8859_1)) {
            return Streams.findLast(lines)
                    .filter(line -> line.startsWith(EmbeddedServer.FAILURE))
                    .map(line -> " (" + line.substring(EmbeddedServer.FAILURE.length()) + ")")
                    .orElse("");
        }
    }

    private boolean isServerAlive() throws IOException {
        try (FileChannel probe = files.serverLock()) {
            return probe.tryLock() == null;
        }
    }

    private Process startServer() throws IOException {
        Files.deleteIfExists(files.pid());
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        // The broker is mostly idle, so it gives up peak speed for a quick, small start.
                        "-Xms64m",
                        "-Xmx768m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dsun.misc.unsafe.memory.access=allow",
                        "-Dsun.net.httpserver.nodelay=true",
                        // In seconds. A host that dies in mid-request would otherwise keep a thread for ever.
                        "-Dsun.net.httpserver.maxReqTime=60",
                        "-Dlogback.configurationFile=org/ravenstream/embedded/logback.xml",
                        "-cp",
                        System.getProperty("java.class.path"),
                        EmbeddedServer.class.getName(),
                        files.directory().toString(),
                        String.valueOf(idleLimit.toSeconds()))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(files.log().toFile()))
                .start();
    }

    /** Closes, and waits for a server with no idle limit to exit, unless another command uses it. */
    public void closeAndAwaitExit() throws IOException {
        close();
        Uninterruptibles.joinUninterruptibly(watchdog);
        long deadline = System.nanoTime() + EXIT_LIMIT.toNanos();
        while (isServerAlive() && !hasOtherUsers() && System.nanoTime() < deadline) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
    }

    /** Commands share the lock, and a server that is exiting has it alone. */
    private boolean hasOtherUsers() throws IOException {
        try (FileChannel probe = files.usersLock()) {
            return probe.tryLock() == null && probe.tryLock(0, Long.MAX_VALUE, true) != null;
        }
    }

    @Override
    public void close() throws IOException {
        closed.raise();
        users.close();
    }
}
