package org.ravenstream.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.dashboard.Chromium;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Topics;

/** Times pages on a log of 50 runs of 400 checkpoints and a million steps. The server is a process of its own. */
class DashboardBenchmark {
    private static final int RUNS = 50;
    private static final int CHECKPOINTS = 400;
    private static final int EVERY = 2500;
    private static final int STALLED_PAGES = 20;

    /** Arguments: the broker, the registry and a port. */
    public static void main(String[] arguments) {
        new Dashboard(
                KafkaLog.connect(new LogConfig(arguments[0], URI.create(arguments[1]), "raven")),
                List.of(),
                new Access(
                        Access.LOOPBACK, OptionalInt.of(Integer.parseInt(arguments[2])), List.of(), Stage.TOKEN, true));
    }

    @Test
    @Timeout(1200)
    void pagesAndMemory(@TempDir Path directory) throws Exception {
        try (Stage stage = new Stage(directory);
                Chromium browser = new Chromium()) {
            IntStream.range(0, RUNS).forEach(seed -> write(stage, seed));
            stage.log().publish(Topics.RUNS, RunEvents.epochClaimed(1, "flush"));
            int port = Ports.ANY.orFree().broker();
            long started = System.nanoTime();
            Process server = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "@" + System.getProperty("raven.root") + "/cli/src/main/dist/lib/jvm.options",
                            "-cp",
                            System.getProperty("java.class.path"),
                            DashboardBenchmark.class.getName(),
                            stage.log().config().bootstrap(),
                            stage.log().config().registry().toString(),
                            String.valueOf(port))
                    .inheritIO()
                    .start();
            List<Socket> stalled = new ArrayList<>();
            try {
                URI address = URI.create("http://127.0.0.1:" + port + "/");
                await().ignoreExceptions()
                        .atMost(Duration.ofMinutes(5))
                        .until(() -> new ObjectMapper()
                                        .readTree(address.resolve("api/runs?token=" + Stage.TOKEN)
                                                .toURL()
                                                .openStream())
                                        .size()
                                == RUNS);
                System.out.printf("the log is read after %.1f s%n", (System.nanoTime() - started) / 1e9);
                String all = IntStream.range(0, RUNS)
                        .mapToObj(seed -> "&run=run-" + seed)
                        .collect(joining());
                for (String round : List.of("first", "again", "beside stalled pages")) {
                    if (round.contains("stalled")) {
                        for (int i = 0; i < STALLED_PAGES; i++) {
                            stalled.add(stall(port));
                        }
                    }
                    time(browser, address, round, "learning, 4 runs", "", ".plot canvas", 4);
                    time(browser, address, round, "learning, 50 runs", all, ".plot canvas", 4);
                    time(browser, address, round, "runs", "view=runs", "progress", RUNS);
                    time(browser, address, round, "rules", "view=rules", ".heatmap", 3);
                    time(
                            browser,
                            address,
                            round,
                            "samples",
                            "view=samples&at=0&of=run-" + round.length(),
                            ".sample",
                            2 * Stage.SHARD);
                }
                Files.readAllLines(Path.of("/proc/" + server.pid() + "/status")).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .forEach(System.out::println);
                assertThat(server.isAlive()).isTrue();
            } finally {
                server.destroyForcibly();
                for (Socket socket : stalled) {
                    socket.close();
                }
            }
        }
    }

    private static void write(Stage stage, int seed) {
        RandomGenerator random = Seeds.random(seed);
        Stage.Script run =
                stage.run("run-" + seed, (long) CHECKPOINTS * EVERY, EVERY, Map.of("seed", String.valueOf(seed)));
        run.train(
                0,
                (long) CHECKPOINTS * EVERY,
                step -> 0.1 + 30 / Math.sqrt(step + 1000.0) + 0.01 * random.nextDouble());
        for (long step = 0; step < CHECKPOINTS * EVERY; step += EVERY) {
            if (step % (10 * EVERY) == 0) {
                run.sampled(step, 4);
            } else {
                run.checkpoint(step);
            }
            run.scored(step, 0.7 * step / (step + 2e5) + 0.02 * random.nextDouble());
        }
    }

    /** A page that listens for events and never reads them. */
    private static Socket stall(int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.getOutputStream()
                .write("GET /api/events HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n"
                        .getBytes(UTF_8));
        return socket;
    }

    private static void time(
            Chromium browser, URI address, String round, String name, String state, String selector, int count) {
        try (Page page = browser.open()) {
            long started = System.nanoTime();
            page.navigate(address + "?token=" + Stage.TOKEN + "#" + state);
            page.locator(selector).nth(count - 1).waitFor();
            System.out.printf("%-22s %-18s %.2f s%n", round, name, (System.nanoTime() - started) / 1e9);
        }
    }
}
