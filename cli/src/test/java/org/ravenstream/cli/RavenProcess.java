package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A {@code raven} command in a process of its own, as a user runs it. */
final class RavenProcess implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    RavenProcess(Path folder, List<String> arguments) throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Raven.class.getName()));
        command.addAll(arguments);
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    /** Waits until either stream has a match for the pattern. */
    void awaitOutput(String pattern) {
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(Files.readString(out) + Files.readString(err))
                        .containsPattern(pattern));
    }

    /** Sends SIGTERM, which is handled as Ctrl-C is. */
    Outcome interrupt() throws Exception {
        process.destroy();
        return finish();
    }

    Outcome finish() throws Exception {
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
