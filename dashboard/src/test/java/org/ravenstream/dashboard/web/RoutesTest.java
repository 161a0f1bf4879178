package org.ravenstream.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.ScalarPoints;

/** The routes, on a real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RoutesTest {
    private static final String ODD = "=<b>&\"数";

    private final HttpClient client = HttpClient.newHttpClient();
    private Stage stage;
    private Dashboard dashboard;

    @BeforeAll
    void start(@TempDir Path directory) throws Exception {
        stage = new Stage(directory);
        Stage.Script first = stage.run("long", 100_000, 1000, Map.of("seed", "0", "per-rule", "400"));
        first.train(0, 100_000, step -> step == 54_320 ? 9 : 1);
        IntStream.range(0, 60).forEach(i -> first.sampled(1000L * i, i == 0 ? 2 : 11));
        first.publish(Stage.FEW_STEPS, BuiltIn.CONSISTENCY, 3000, 0.25, Stream.of(BuiltIn.C3));
        first.publish(Stage.GENERATE, "mine", 1, 0, 0.1, Stream.of(Metric.named("oddness")));
        first.publish(Stage.GENERATE, "mine", 2, 1000, 0.2, Stream.of(Metric.named("oddness")));
        List<Long> steps = LongStream.range(0, 5000).boxed().toList();
        for (String name : List.of("c3", ODD)) {
            stage.log()
                    .publish(
                            Topics.SCALARS,
                            new ScalarPoints(
                                    first.id,
                                    name,
                                    -1L,
                                    steps,
                                    Lists.transform(steps, step -> step == 4321 ? 77.0 : 7.0)));
        }
        stage.run(ODD, 100_000, 1000, Map.of("seed", "1", "per-rule", "400", "checkpoint.keep-every", "0"))
                .sampled(0, 6);
        Stage.Script more = stage.run("more", 100_000, 1000, Map.of("seed", "0", "per-rule", "4000"));
        more.sampled(0, 16);
        first.found(BuiltIn.COPYING_ONSET, BuiltIn.copies(CopyLevel.COPIED_ROW, Split.TRAIN), 7000);
        more.found(BuiltIn.EMERGENCE, BuiltIn.C3, 3000);
        dashboard = stage.serve(0);
        await().ignoreExceptions()
                .atMost(Duration.ofSeconds(30))
                .until(() -> json("runs").at("/2/figures/completion").isNumber());
    }

    @AfterAll
    void stop() {
        dashboard.close();
        stage.close();
    }

    @Test
    void aRunWhoseTrainerIsSilentIsNotShownAsTraining() throws Exception {
        assertThat(json("runs").get(0).get("state").asText()).isEqualTo("interrupted");
    }

    @Test
    void thePagesCurveKeepsItsSpikeAndTheDownloadKeepsEveryPoint() throws Exception {
        JsonNode series = json("chart.json?id=loss&run=long").at("/series/0");
        assertThat(series.get("y").valueStream().map(JsonNode::asDouble))
                .hasSizeLessThan(2000)
                .contains(9.0);
        assertThat(get("chart.csv?id=loss&run=long").body().lines()).hasSize(1 + 10_000);
    }

    @Test
    void aZoomedChartsCsvHasThePointsOnScreen() throws Exception {
        List<String> whole = get("chart.csv?id=loss&run=long").body().lines().toList();
        String from = whole.get(3).split(",", -1)[3];
        String to = whole.get(7).split(",", -1)[3];

        assertThat(get("chart.csv?id=loss&run=long&from=" + from + "&to=" + to)
                        .body()
                        .lines()
                        .skip(1))
                .containsAll(whole.subList(3, 8))
                .allSatisfy(line -> assertThat(Double.valueOf(line.split(",", -1)[3]))
                        .isBetween(Double.valueOf(from), Double.valueOf(to)));
    }

    @Test
    void aScalarGetsAThinnedChartApartFromOurFigureOfItsName() throws Exception {
        String odd = "?run=long&run=more&id=" + URLEncoder.encode("logged:" + ODD, UTF_8);

        assertThat(json("views/learning?run=long").findValuesAsText("id")).contains("c3", "logged:c3", "logged:" + ODD);
        assertThat(json("chart.json?id=logged:c3&run=long")
                        .at("/series/0/y")
                        .valueStream()
                        .map(JsonNode::asDouble))
                .hasSizeLessThan(2000)
                .containsOnly(7.0, 77.0);
        assertThat(json("chart.json?id=c3&run=long").at("/series/0/y").valueStream())
                .allMatch(y -> y.asDouble() <= 1);
        assertThat(textOf(get("chart.svg" + odd).body())).contains(ODD + " (logged)");
        assertThat(get("chart.csv" + odd).body().lines()).hasSize(1 + 5000);
    }

    @Test
    void aRunKeepsItsColourWhenAnotherLeaves() throws Exception {
        assertThat(json("chart.json?id=c3&run=&run=more").at("/series/0/colour").asInt())
                .isEqualTo(1);
    }

    @Test
    void seedsBecomeAMeanAndARangeAndDataSizesALine() throws Exception {
        String runs = "&run=long&run=more&run=" + URLEncoder.encode(ODD, UTF_8);
        assertThat(get("chart.csv?id=c3&seeds=mean" + runs).body())
                .contains("dit-tiny (2 seeds),,0,0,0.25,0.125,0.375,true");
        assertThat(json("chart.json?id=scaling-data" + runs).at("/series/0/x")).hasToString("[400.0,4000.0]");
        assertThat(json("chart.json?id=solvers" + runs).at("/series/0/y")).hasToString("[0.25,0.6875]");
    }

    @Test
    void theOnsetsOfRulesAndOfCopyingAreToldApartEvenAsLonePoints() throws Exception {
        JsonNode series = json("chart.json?id=scaling-onsets&run=long&run=more").get("series");
        assertThat(series.valueStream().map(one -> one.get("label").asText() + one.get("x") + one.get("y")))
                .containsExactly("dit-tiny: rules[4000.0][3000.0]", "dit-tiny: copying[400.0][7000.0]");
        assertThat(series.findValuesAsText("colour")).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void anUnknownMetricGetsAChartOfItsNewestVersionAlone() throws Exception {
        assertThat(json("views/learning?run=long").findValuesAsText("id")).contains("oddness:mine generate");
        assertThat(json("chart.json?id=oddness:mine+generate&run=long").at("/series/0/y"))
                .hasToString("[0.2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"learning", "rules", "comparisons", "metrics"})
    void everyChartDownloadsAsSvgWithRealTextAndAsCsv(String view) throws Exception {
        String runs = "x=log&smooth=0.9&run=long&run=more";
        int printed = 0;
        for (String id : json("views/" + view + "?" + runs).findValuesAsText("id")) {
            String query = "?id=" + URLEncoder.encode(id, UTF_8) + "&" + runs;
            JsonNode chart = json("chart.json" + query);
            if (!chart.get("empty").asBoolean()) {
                assertThat(textOf(get("chart.svg" + query).body()))
                        .as(id)
                        .contains(
                                chart.at("/x/title").asText(),
                                chart.at("/y/title").asText())
                        .contains(chart.findValuesAsText("title").get(0).split(" "));
                assertThat(get("chart.csv" + query).body().lines()).hasSizeGreaterThan(1);
                printed++;
            }
        }
        assertThat(printed).isGreaterThan(2);
    }

    @Test
    void anOddNameStaysTextInEveryDownload() throws Exception {
        String query = "?id=c3&run=" + URLEncoder.encode(ODD, UTF_8);
        assertThat(textOf(get("chart.svg" + query).body())).contains(ODD, "the paper's best");
        assertThat(get("chart.csv" + query).body()).contains("\"'=<b>&\"\"数\"");
        try (var pdf = Loader.loadPDF(client.send(request("chart.pdf" + query), BodyHandlers.ofByteArray())
                .body())) {
            assertThat(new PDFTextStripper().getText(pdf)).contains("Rule consistency (C3)");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "step=0&verdict=c3 | 0 1",
                "step=1999&verdict=c3&start=7 | 7 8 9 10",
                "step=30000&verdict=c3&rule=9 | 9",
                "copy=row | 1",
                "verdict=c3&rule=logic-attribute | 7 8 9",
                "verdict=c3&rule=held-out | 1",
                "recipe=complete-20&verdict=wrong&rule=progression | 1 3",
                "recipe=complete-20&verdict=c3 | 0 2 4 6",
                "recipe=complete-20&rule=3 | 3"
            })
    void samplesOfAnyCheckpointAreFoundAndFiltered(String query, String indices) throws Exception {
        assertThat(json("samples?run=long&" + query).findValuesAsText("index")).containsExactly(indices.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "families | 1 | {rule=progression, verdict=c3}",
                "held-out | 1 | {rule=held-out}",
                "completion | 1 | {rule=trained}",
                "memorization-rows | 0 | {copy=row}"
            })
    void aPointLeadsToWhatItCounts(String chart, int series, String filters) throws Exception {
        JsonNode target = json("chart.json?run=long&id=" + chart).at("/series/" + series + "/targets/0/filters");
        assertThat(new ObjectMapper().convertValue(target, Map.class)).hasToString(filters);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "chart.svg?id=c3&run=long | long_c3_step-59000.svg",
                "chart.svg?id=c3&run=long&run=more&x=log&from=10&to=2500 | long-vs-more_c3_step-59000_log_zoom-10-to-2500.svg",
                "chart.csv?id=rules-c3:long&run=long&run=more&step=2500 | long_rules-c3_step-2000.csv",
                "sample.csv?run=long&step=1000&index=3 | long_generate-20_step-1000_sample-3.csv"
            })
    void aDownloadIsNamedByItsRunsChartAndStep(String route, String name) throws Exception {
        assertThat(get(route).headers().firstValue("Content-Disposition"))
                .hasValue("attachment; filename*=UTF-8''" + name);
    }

    @Test
    void oneSampleIsFollowedThroughTheCheckpointsAndDownloads() throws Exception {
        JsonNode frames = json("follow?run=long&index=9");
        assertThat(frames.findValuesAsText("step"))
                .hasSize(12)
                .startsWith("0", "1000")
                .endsWith("59000");
        assertThat(frames.at("/1/rows")).hasToString("[[\"shape and\"],[\"shape and\"],[\"shape and\"]]");
        assertThat(textOf(get("sample.svg?run=long&recipe=complete-20&step=0&index=0")
                        .body()))
                .contains("shape constant", "the true answer");
        assertThat(get("sample.csv?run=long&step=0&index=0").body().lines()).hasSize(1 + 81);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "chart.json?id=c3&run=lung | 404 | did you mean long?",
                "chart.json?id=nothing&run=long | 404 | no chart",
                "chart.json?id=loss&run=long&smooth=1 | 400 | give 0 to below 1",
                "chart.svg?id=c3&run=long&width=9999999 | 400 | out of range",
                "samples?run=long&rule=40 | 400 | there is no rule 40",
                "sample.svg?run=long&step=0&index=99 | 404 | no such sample",
                "chart.svg?id=c3&run=long&x=log&from=0&to=9 | 400 | logarithmic",
                "follow?run=long&recipe=other&index=0 | 404 | has no recipe other",
                "views/other | 400 | give learning or"
            })
    void aBadRequestGetsItsCause(String route, int status, String cause) throws Exception {
        HttpResponse<String> response = get(route);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "/, localhost:1, 200",
        "/, proxy.test, 200",
        "/, other.test, 403",
        "/js/main.js, other.test, 403",
        "/api/runs, localhost.other.test, 403"
    })
    void aForeignHostIsRefusedUnlessItIsAllowed(String path, String host, String status) throws IOException {
        assertThat(raw(dashboard, path + "?token=" + Stage.TOKEN, "Host: " + host))
                .startsWith("HTTP/1.1 " + status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/js/main.js", "/api/runs", "/api/events", "/api/runs?token="})
    void nothingIsAnsweredWithoutTheTokenOfThePrintedLink(String path) throws IOException {
        assertThat(raw(dashboard, path, "Host: localhost")).startsWith("HTTP/1.1 401");
        assertThat(dashboard.link()).isEqualTo(dashboard.address() + "?token=" + Stage.TOKEN);
    }

    @Test
    void aTokenIsNeededBeyondLoopbackAndThenForEverything() throws IOException {
        assertThatThrownBy(() -> new Access("0.0.0.0", OptionalInt.empty(), List.of(), Stage.TOKEN, false))
                .hasMessageContaining("RAVEN_TOKEN");
        try (Dashboard guarded = new Dashboard(
                stage.log(),
                List.of(),
                new Access(Access.LOOPBACK, OptionalInt.of(0), List.of(), "a-long-enough-token", true))) {
            String cookie = "raven-token-" + guarded.address().getPort() + "=a-long-enough-token";
            assertThat(raw(guarded, "/", "Host: localhost")).startsWith("HTTP/1.1 401");
            assertThat(raw(guarded, "/api/runs?token=wrong", "Host: localhost")).startsWith("HTTP/1.1 401");
            assertThat(raw(guarded, "/?token=a-long-enough-token", "Host: localhost"))
                    .startsWith("HTTP/1.1 200")
                    .contains(cookie);
            assertThat(raw(guarded, "/js/main.js", "Host: localhost\r\nCookie: " + cookie))
                    .startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void aBusyPortGetsTheCure() {
        assertThatThrownBy(() -> stage.serve(dashboard.address().getPort()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("give another --port");
    }

    @Test
    void dashboardsThatStartTogetherEachFindAPort() throws Exception {
        Access anyPort = new Access(Access.LOOPBACK, OptionalInt.empty(), List.of(), Stage.TOKEN, false);
        FutureTask<Dashboard> rival = new FutureTask<>(() -> new Dashboard(stage.log(), List.of(), anyPort));
        new Thread(rival).start();
        try (Dashboard first = new Dashboard(stage.log(), List.of(), anyPort);
                Dashboard second = rival.get()) {
            assertThat(first.address()).isNotEqualTo(second.address());
            assertThat(raw(first, "/?token=" + Stage.TOKEN, "Host: localhost")).startsWith("HTTP/1.1 200");
            assertThat(raw(second, "/?token=" + Stage.TOKEN, "Host: localhost")).startsWith("HTTP/1.1 200");
        }
    }

    private static String raw(Dashboard server, String path, String headers) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.address().getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String textOf(String svg) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
                .getDocumentElement()
                .getTextContent();
    }

    private HttpRequest request(String route) {
        return HttpRequest.newBuilder(dashboard.address().resolve("api/" + route))
                .header("Authorization", "Bearer " + Stage.TOKEN)
                .build();
    }

    private HttpResponse<String> get(String route) throws Exception {
        return client.send(request(route), BodyHandlers.ofString(UTF_8));
    }

    private JsonNode json(String route) throws Exception {
        HttpResponse<String> response = get(route);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new ObjectMapper().readTree(response.body());
    }
}
