package org.ravenstream.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Queues;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.Uncheck;
import org.ravenstream.eventlog.StopSignal;

/** Lines of JSON, to and from Python. Each side numbers its own requests, and the other's reply repeats the number. */
final class Pipe {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final OutputStream out;
    private final BlockingQueue<JsonNode> requests = new LinkedBlockingQueue<>();
    private final Map<Long, CompletableFuture<JsonNode>> awaited = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private final StopSignal closed = new StopSignal();

    Pipe(InputStream in, OutputStream out) {
        this.out = out;
        Thread reader = new Thread(() -> read(in), "python-reader");
        reader.setDaemon(true);
        reader.start();
    }

    private void read(InputStream in) {
        try {
            new BufferedReader(new InputStreamReader(in, UTF_8))
                    .lines()
                    .map(line -> Uncheck.get(() -> JSON.readTree(line)))
                    .takeWhile(message -> !message.has("close"))
                    .forEach(this::route);
        } finally {
            closed.raise();
        }
    }

    private void route(JsonNode message) {
        if (message.has("call")) {
            requests.add(message);
        } else {
            Optional.ofNullable(awaited.remove(message.path("reply").asLong()))
                    .ifPresent(reply -> reply.complete(message));
        }
    }

    /** Raised once Python has said goodbye, or has gone. */
    StopSignal closed() {
        return closed;
    }

    Optional<JsonNode> next(Duration patience) {
        List<JsonNode> one = new ArrayList<>();
        Queues.drainUninterruptibly(requests, one, 1, patience);
        return one.stream().findAny();
    }

    /** Never returns if Python has gone, so that its going is not taken for a fault of what was asked. */
    JsonNode ask(Map<String, Object> question) {
        long number = numbers.incrementAndGet();
        CompletableFuture<JsonNode> reply = new CompletableFuture<>();
        awaited.put(number, reply);
        send(Map.of("id", number, "question", question));
        return reply.join();
    }

    synchronized void send(Map<String, ?> message) {
        byte[] line = Uncheck.apply(JSON::writeValueAsBytes, message);
        try {
            // Native libraries share this stream, and may leave a line unfinished.
            out.write('\n');
            out.write(line);
            out.write('\n');
            out.flush();
        } catch (IOException pythonHasGone) {
            closed.raise();
        }
    }
}
