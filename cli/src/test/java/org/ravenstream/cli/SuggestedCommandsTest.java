package org.ravenstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.models.Models;
import picocli.CommandLine.ParseResult;

/** Runs the commands that the dashboard suggests, as a shell in another directory reads them. */
@Slow
class SuggestedCommandsTest {
    private static final String NAME = "-it's $HOME";
    private static final String TOKEN = "the-token-of-this-test";
    private static final String TINY = "--model dit-tiny --per-rule 2 --set width=8 --set depth=2 --set heads=1"
            + " --set batch=2 --set data.test-per-rule=1 --set generate.steps=2 --set generate.count=8"
            + " --set generate.final-count=8 --set complete.steps=2 --set complete.count=0 --set complete.final-count=0";

    private Path folder;
    private Path elsewhere;
    private int port;

    @BeforeEach
    void choosePlaces(@TempDir Path directory) throws IOException {
        folder = directory;
        elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        port = Ports.ANY.orFree().broker();
    }

    @AfterEach
    void stopTheBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve("my data"));
    }

    @Test
    void aRunThatEndsIsServedAgainAndEachReplayFillsItsEmptyChart() throws Exception {
        String serve;
        try (RavenProcess training = train("--steps 2 --exit --recipe"
                + " probe:at=last,layers=0,reductions=average,sizes=5,test-per-rule=2,steps=2,map-per-rule=0")) {
            serve = json("commands").get("serve").asText();
            assertThat(stateAtTheLastTick(() -> null)).isEqualTo("finished");
            training.finish().succeeded();
        }
        try (RavenProcess dashboard = start(elsewhere, serve)) {
            awaitTheRun();
            String run = "run=" + URLEncoder.encode(NAME, UTF_8);
            List<String> filled = new ArrayList<>();
            for (String view : List.of("learning", "rules", "comparisons")) {
                for (JsonNode panel : json("views/" + view + "?" + run)) {
                    String id = panel.get("id").asText();
                    String chart = "chart.json?" + run + "&id=" + URLEncoder.encode(id, UTF_8);
                    if (!panel.get("commands").isEmpty()
                            && json(chart).get("empty").asBoolean()) {
                        try (RavenProcess replay =
                                start(elsewhere, panel.at("/commands/0").asText())) {
                            replay.finish().succeeded();
                        }
                        await(id).until(() -> !json(chart).get("empty").asBoolean());
                        filled.add(id.replace(":" + NAME, ""));
                    }
                }
            }
            assertThat(filled)
                    .contains(
                            "completion",
                            "solvers",
                            "inpainting",
                            "probe-layers",
                            "probe-times",
                            "probe-sizes",
                            "probe-map");
        }
    }

    @Test
    void aRunThatIsInterruptedIsLastSeenPausedAndResumes() throws Exception {
        String resume;
        try (RavenProcess training = train("--steps 1000000")) {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> json("runs").at("/0/step").asLong() > 0);
            for (String name : List.of("up", "demo", "pictures")) {
                String[] words = wordsOf(json("commands").get(name).asText()).toArray(String[]::new);
                ParseResult parsed = Raven.commandLine(words).parseArgs(words).subcommand();
                assertThat(Models.names())
                        .containsAll(Optional.ofNullable(parsed.<String>matchedOptionValue("--model", null)).stream()
                                .toList());
                assertThat(Path.of(parsed.matchedOptionValue("--data", "")))
                        .isAbsolute()
                        .endsWith(Path.of("my data"));
            }
            resume = json("commands").get("resume").elements().next().asText();
            assertThat(stateAtTheLastTick(() -> {
                        training.signal("TERM");
                        return null;
                    }))
                    .isEqualTo("paused");
            training.finish();
        }
        try (RavenProcess resumed = start(elsewhere, resume)) {
            resumed.awaitOutput("resuming from step [1-9]");
        }
    }

    private RavenProcess train(String more) throws Exception {
        RavenProcess process = start(
                folder, "raven train --data 'my data' --name=-it\\''s $HOME' --port " + port + " " + TINY + " " + more);
        try {
            awaitTheRun();
        } catch (RuntimeException e) {
            process.close();
            throw e;
        }
        return process;
    }

    private void awaitTheRun() {
        await().ignoreExceptions()
                .atMost(Duration.ofMinutes(2))
                .until(() -> json("runs").size() == 1);
    }

    /** Listens as a page does, from before something is done. */
    private String stateAtTheLastTick(Callable<?> action) throws Exception {
        try (BufferedReader events = new BufferedReader(new InputStreamReader(open("events"), UTF_8))) {
            action.call();
            assertThat(events.lines().anyMatch(line -> line.contains("\"last\":true")))
                    .isTrue();
            return json("runs").at("/0/state").asText();
        }
    }

    private static RavenProcess start(Path directory, String line) throws IOException {
        return new RavenProcess(directory, Raven.class, wordsOf(line), Map.of("RAVEN_TOKEN", TOKEN));
    }

    private static List<String> wordsOf(String line) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", "raven() { printf '%s\\n' \"$@\"; }; " + line).start();
        return Splitter.on('\n')
                .omitEmptyStrings()
                .splitToList(new String(shell.getInputStream().readAllBytes(), UTF_8));
    }

    private InputStream open(String route) throws IOException {
        HttpURLConnection connection = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + "/api/" + route).toURL().openConnection();
        connection.setRequestProperty("Authorization", "Bearer " + TOKEN);
        connection.setRequestProperty("Accept", route.equals("events") ? "text/event-stream" : "application/json");
        return connection.getInputStream();
    }

    private JsonNode json(String route) throws IOException {
        try (InputStream in = open(route)) {
            return new ObjectMapper().readTree(in);
        }
    }
}
