package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.AtomicFile;
import org.slf4j.LoggerFactory;

/** The process that holds a data directory's broker and registry, until no command has used them for a while. */
public final class EmbeddedServer {
    /** Starts the last line of the log of a server that could not start. */
    static final String FAILURE = "Failed: ";

    private static final Duration CHECK_INTERVAL = Duration.ofMillis(200);

    private EmbeddedServer() {}

    /** Takes the directory, and the number of idle seconds after which to exit. */
    public static void main(String[] arguments) {
        try {
            ignoreTerminalSignals();
            serve(new ServerFiles(Path.of(arguments[0])), Duration.ofSeconds(Long.parseLong(arguments[1])));
        } catch (IOException | ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(EmbeddedServer.class).error("the server failed", e);
            System.err.println(FAILURE + Reasons.of(Throwables.getRootCause(e)));
            System.exit(1);
        }
    }

    private static void serve(ServerFiles files, Duration idleLimit) throws IOException {
        try (FileChannel serverLock = files.serverLock();
                FileChannel users = files.usersLock()) {
            if (serverLock.tryLock() == null) {
                return;
            }
            files.claimForThisHost();
            Keys keys = Keys.keptOrNew(files.keys(), files.directory());
            SharedListeners shared = new SharedListeners(files);
            Broker broker = new Broker(
                    files.kafka(),
                    keys.ports(),
                    Uuid.randomUuid().toString(),
                    shared.brokerSettings(keys),
                    Time.SYSTEM);
            RegistryServer registry = new RegistryServer(keys.config());
            shared.openRegistry(keys);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                shared.close();
                registry.close();
                broker.close();
                files.releaseClaim();
            }));
            files.save(keys);
            String pid = String.valueOf(ProcessHandle.current().pid());
            AtomicFile.write(files.pid(), out -> out.write(pid.getBytes(UTF_8)));
            awaitIdle(files, users, pid, idleLimit, shared);
            // Exiting from here keeps both locks until the broker has shut down.
            System.exit(0);
        }
    }

    /** Returns holding the users' lock exclusively, so a command that comes now waits and starts a new server. */
    private static void awaitIdle(
            ServerFiles files, FileChannel users, String pid, Duration idleLimit, SharedListeners shared)
            throws IOException {
        long lastUse = System.nanoTime();
        while (true) {
            haltIfDirectoryIsGone(files, pid);
            files.renewClaim();
            shared.exitIfRequestChanged();
            FileLock alone = users.tryLock();
            if (alone == null) {
                lastUse = System.nanoTime();
            } else if (System.nanoTime() - lastUse >= idleLimit.toNanos()) {
                return;
            } else {
                alone.release();
            }
            Uninterruptibles.sleepUninterruptibly(CHECK_INTERVAL);
        }
    }

    /** After the directory is deleted, even a clean shutdown would write into a new one of the same name. */
    private static void haltIfDirectoryIsGone(ServerFiles files, String pid) throws IOException {
        try {
            if (Files.readString(files.pid()).equals(pid)) {
                return;
            }
        } catch (NoSuchFileException e) {
            LoggerFactory.getLogger(EmbeddedServer.class).warn("the data directory is gone");
        }
        Runtime.getRuntime().halt(0);
    }

    /** Ctrl-C and a closed terminal reach the whole process group, but a command still needs the broker to pause. */
    private static void ignoreTerminalSignals() throws ReflectiveOperationException {
        // By reflection, because javac's warning about sun.misc cannot be suppressed.
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        for (String name : File.separatorChar == '/' ? List.of("INT", "HUP") : List.of("INT")) {
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            handler.getField("SIG_IGN").get(null));
        }
    }
}
