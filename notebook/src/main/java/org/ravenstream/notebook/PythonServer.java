package org.ravenstream.notebook;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.logs.LogJournal;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.puzzles.InvalidInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers Python's calls one at a time. None waits for a run, so that Python can always be interrupted. */
public final class PythonServer {

    private static final Logger LOG = LoggerFactory.getLogger(PythonServer.class);
    private static final Duration IDLE = Duration.ofMillis(50);
    private static final Duration LONGEST_EXIT = Duration.ofMinutes(2);
    private static final Duration BROKER_EXIT = Duration.ofSeconds(10);

    private final Pipe pipe;
    private final IOFunction<Consumer<String>, Lab> opener;
    private final IOSupplier<Devices> devices;
    private @Nullable OpenLab open;

    /** The lab and the devices are opened only once a call needs them. */
    public PythonServer(
            InputStream in, OutputStream out, IOFunction<Consumer<String>, Lab> opener, IOSupplier<Devices> devices) {
        pipe = new Pipe(in, out);
        this.opener = opener;
        this.devices = devices;
    }

    /** Serves until Python has gone, and then saves what is being trained. */
    public void serve() throws IOException {
        // A child that Python has forked may keep the pipe open.
        ProcessHandle.current().parent().ifPresent(python -> {
            var unused = python.onExit().thenRun(pipe.closed()::raise);
        });
        haltIfStuckAfterPython();
        pipe.send(Map.of(
                "protocol",
                LogJournal.PROTOCOL,
                "version",
                String.valueOf(Lab.class.getPackage().getImplementationVersion())));
        try {
            while (!pipe.closed().isRaised()) {
                pipe.next(IDLE).ifPresent(this::answer);
                keepUp();
            }
        } finally {
            if (open != null) {
                open.close();
            }
        }
        awaitOwnBroker();
    }

    /** Nobody is left to end a call that hangs. */
    private void haltIfStuckAfterPython() {
        Thread watchdog = new Thread(
                () -> {
                    boolean hasGone = false;
                    while (!hasGone) {
                        hasGone = pipe.closed().await(LONGEST_EXIT);
                    }
                    Uninterruptibles.sleepUninterruptibly(LONGEST_EXIT);
                    Runtime.getRuntime().halt(1);
                },
                "exit-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    private void keepUp() {
        try {
            if (open != null) {
                open.keepUp();
            }
        } catch (RefusedException e) {
            LOG.debug("the next call that waits reports this", e);
        } catch (IOException | UnavailableException | KafkaException e) {
            LOG.info("the lab is out of reach for now", e);
        }
    }

    /** If another command still uses it, it stays. */
    private static void awaitOwnBroker() {
        ProcessHandle.current()
                .children()
                .forEach(broker -> broker.onExit()
                        .completeOnTimeout(broker, BROKER_EXIT.toSeconds(), TimeUnit.SECONDS)
                        .join());
    }

    private void answer(JsonNode request) {
        long id = request.path("id").asLong();
        try {
            pipe.send(Map.of("reply", id, "result", perform(request.path("call").asText(), new Call(request))));
        } catch (IOException | RuntimeException | Error e) {
            LOG.info("{} failed", request.path("call"), e);
            pipe.send(Map.of("reply", id, "error", Reasons.of(e), "input", e instanceof InvalidInputException));
        }
    }

    private Object perform(String name, Call call) throws IOException {
        return switch (name) {
            case "score" -> ArrayCalls.score(call);
            case "generate" -> ArrayCalls.generate(call);
            case "draw" -> ArrayCalls.draw(call);
            case "rules" -> ArrayCalls.rulesOf(call.matrices());
            case "follow" -> lab().follow();
            case "runs" -> lab().runs();
            case "train" -> lab().train(call);
            case "evaluate" -> lab().evaluate(call, pipe);
            case "stop-evaluator" -> lab().stopEvaluator(call.text("name"));
            case "coverage" -> lab().coverage(call.text("name"));
            case "dashboard" -> lab().dashboard();
            default -> new RunCalls(lab(), call).perform(name);
        };
    }

    private OpenLab lab() throws IOException {
        if (open == null) {
            open = new OpenLab(opener.apply(line -> pipe.send(Map.of("note", line))), devices);
        }
        return open;
    }
}
