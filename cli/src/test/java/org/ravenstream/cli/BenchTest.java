package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.pipeline.Launcher;
import org.ravenstream.bench.pipeline.PipelineSuite;

/** That the benchmarks run and report. How fast anything is belongs to them, and is not tested. */
class BenchTest {
    @Test
    @Slow
    void aFigureComesWithItsTargetAndWhetherThatIsMet() throws IOException {
        List<JsonNode> figures =
                Outcome.of("bench", "puzzles", "--rounds", 1, "--json").jsonLines();

        assertThat(figures)
                .extracting(figure -> figure.get("work").asText().replaceFirst(",.*", ""))
                .containsExactly("Generating", "Checking", "Drawing I-RAVEN at 80 pixels");
        assertThat(figures)
                .allSatisfy(figure -> assertThat(figure.get("met").asBoolean())
                        .isEqualTo(figure.get("value").asDouble()
                                >= figure.get("atLeast").asDouble()));
    }

    @Test
    @Slow
    void thePipelineIsMeasuredThroughItsCommands(@TempDir Path scratch) throws IOException {
        List<Measurement> results = new ArrayList<>();
        List<String> command = new ArrayList<>(Launcher.of(Raven.class).command());
        command.add(1, "-XX:TieredStopAtLevel=1");

        new PipelineSuite(new Launcher(command, Map.of()), new PipelineSuite.Sizes(1, 20, 70, 8, Duration.ofSeconds(1)))
                .run(scratch, results::add);

        assertThat(results)
                .extracting(Measurement::unit)
                .containsExactly("s", "of the bare loop's speed", "samples/s", "samples/s", "s", "% of a core");
        assertThat(results)
                .allSatisfy(result -> assertThat(result.value()).isFinite().isPositive());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bench --rounds 0 | --rounds: 0 is out of range",
                "bench --threads 5000 | --threads: 5000 is out of range",
                "bench --compile | give --python too",
                "bench --python no-such-python | cannot run no-such-python",
                "bench walking | 'walking'"
            })
    void badOptionsAreRefusedBeforeAnyWork(String command, String message) {
        Outcome.of((Object[]) command.split(" ")).assertRefused(2, message);
    }
}
