package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.puzzles.AtomicFile;
import org.slf4j.LoggerFactory;

/** The process that holds a data directory's broker and registry, until no command has used them for a while. */
public final class EmbeddedServer {
    /** Starts the last line of the log of a server that could not start. */
    static final String FAILURE = "Failed: ";

    private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);

    private EmbeddedServer() {}

    /** Takes the directory, and the number of idle seconds after which to exit. */
    public static void main(String[] arguments) {
        try {
            StopSignal terminated = new StopSignal();
            handleSignals(terminated);
            Duration idleLimit = Duration.ofSeconds(Long.parseLong(arguments[1]));
            serve(new ServerFiles(Path.of(arguments[0])), () -> terminated.isRaised() ? Duration.ZERO : idleLimit);
        } catch (IOException | ReflectiveOperationException | RuntimeException e) {
            LoggerFactory.getLogger(EmbeddedServer.class).error("the server failed", e);
            System.err.println(FAILURE + Reasons.of(Throwables.getRootCause(e)));
            System.exit(1);
        }
    }

    private static void serve(ServerFiles files, Supplier<Duration> idleLimit) throws IOException {
        try (FileChannel serverLock = files.serverLock();
                FileChannel users = files.usersLock()) {
            if (serverLock.tryLock() == null) {
                return;
            }
            HostClaim claim = new HostClaim(files.claim());
            claim.hold(() -> halt("the data directory is gone, or another host has taken it"));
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
                Uncheck.run(claim::release);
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
            ServerFiles files, FileChannel users, String pid, Supplier<Duration> idleLimit, SharedListeners shared)
            throws IOException {
        long lastUse = System.nanoTime();
        while (true) {
            haltIfDirectoryIsGone(files, pid);
            shared.exitIfRequestChanged();
            FileLock alone = users.tryLock();
            if (alone == null) {
                lastUse = System.nanoTime();
            } else if (System.nanoTime() - lastUse >= idleLimit.get().toNanos()) {
                return;
            } else {
                alone.release();
            }
            Uninterruptibles.sleepUninterruptibly(CHECK_INTERVAL);
        }
    }

    private static void haltIfDirectoryIsGone(ServerFiles files, String pid) throws IOException {
        try {
            if (!Files.readString(files.pid()).equals(pid)) {
                halt("another server has the data directory");
            }
        } catch (NoSuchFileException e) {
            halt("the data directory is gone");
        }
    }

    /** Even a clean shutdown would write into a directory that is no longer ours. */
    private static void halt(String reason) {
        LoggerFactory.getLogger(EmbeddedServer.class).warn("{}", reason);
        Runtime.getRuntime().halt(0);
    }

    /**
     * Ctrl-C, a closed terminal and a scheduler's SIGTERM reach all of a job's processes, but a command still needs the
     * broker to save its run. So SIGTERM only ends the wait for a next command.
     */
    private static void handleSignals(StopSignal terminated) throws ReflectiveOperationException {
        // By reflection, because javac's warning about sun.misc cannot be suppressed.
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Method handle = signal.getMethod("handle", signal, handler);
        Constructor<?> named = signal.getConstructor(String.class);
        for (String name : File.separatorChar == '/' ? List.of("INT", "HUP") : List.of("INT")) {
            handle.invoke(
                    null, named.newInstance(name), handler.getField("SIG_IGN").get(null));
        }
        MethodHandle raise = MethodHandles.lookup()
                .findVirtual(StopSignal.class, "raise", MethodType.methodType(void.class))
                .bindTo(terminated);
        handle.invoke(
                null,
                named.newInstance("TERM"),
                MethodHandleProxies.asInterfaceInstance(handler, MethodHandles.dropArguments(raise, 0, signal)));
    }
}
