package org.ravenstream.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.eventlog.Reasons;

/** A running command, whose output is read as it comes. Closing kills it. */
final class Child implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private final String name;
    private final Process process;
    private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
    private String lastLine = "";

    Child(String name, Process process) {
        this.name = name;
        this.process = process;
        Thread reader = new Thread(this::read, "child-output");
        reader.setDaemon(true);
        reader.start();
    }

    private void read() {
        try {
            process.inputReader(UTF_8).lines().forEach(line -> lines.add(Optional.of(line)));
        } catch (UncheckedIOException killed) {
            lines.add(Optional.of(Reasons.of(killed)));
        }
        lines.add(Optional.empty());
    }

    /** Skips output up to a line that holds the text, and returns that line. */
    String awaitLine(String text) throws IOException {
        if (!skipUntil(line -> line.contains(text))) {
            throw new IOException("raven " + name + " ended early: " + lastLine);
        }
        return lastLine;
    }

    void awaitSuccess() throws IOException {
        skipUntil(line -> false);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("raven " + name + " failed: " + lastLine);
        }
    }

    private boolean skipUntil(Predicate<String> wanted) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Optional<String> line = next(deadline);
            lastLine = line.orElse(lastLine);
            if (line.isEmpty() || wanted.test(lastLine)) {
                return line.isPresent();
            }
        }
    }

    private Optional<String> next(long deadline) throws IOException {
        try {
            return Optional.ofNullable(lines.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS))
                    .orElseThrow(() -> new IOException("raven " + name + " is stuck after: " + lastLine));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    /** Of the command, and of the broker if it started one. */
    Duration cpuTime() {
        return family().map(each -> each.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private Stream<ProcessHandle> family() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants());
    }

    @Override
    public void close() {
        family().toList().forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
