package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A {@code raven} command, or another main class, in a process of its own. */
public final class RavenProcess implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    public RavenProcess(Path folder, String command) throws IOException {
        this(folder, Raven.class, List.of(command.split(" ")), Map.of());
    }

    public RavenProcess(Path folder, Class<?> main, List<String> arguments, Map<String, String> environment)
            throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xms64m",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // A developer's own cluster settings must not reach a test.
        builder.environment().keySet().removeIf(name -> name.startsWith("RAVEN_"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    public static Outcome run(Path folder, String command) throws Exception {
        try (RavenProcess process = new RavenProcess(folder, command)) {
            return process.finish();
        }
    }

    /** Kills a data directory's embedded broker, which would otherwise idle for a minute. */
    public static void killBroker(Path data) throws IOException {
        Path pid = data.resolve("embedded/server.pid");
        if (Files.exists(pid)) {
            ProcessHandle.of(Long.parseLong(Files.readString(pid))).ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Waits until either stream has a match for the pattern. */
    public void awaitOutput(String pattern) {
        await().atMost(Duration.ofMinutes(3))
                .untilAsserted(() -> assertThat(Files.readString(out) + Files.readString(err))
                        .containsPattern(pattern));
    }

    public void signal(String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Sends SIGTERM, which is handled as Ctrl-C is. */
    public Outcome interrupt() throws Exception {
        process.destroy();
        return finish();
    }

    public Outcome finish() throws Exception {
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        assertThat(ended).as("ended, after %s", Files.readString(err)).isTrue();
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
