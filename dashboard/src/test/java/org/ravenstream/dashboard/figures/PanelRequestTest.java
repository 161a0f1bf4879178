package org.ravenstream.dashboard.figures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.print.Size;
import org.ravenstream.dashboard.report.PlotFiles;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;

/** Overlays and panels of two runs of a sweep, on a real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PanelRequestTest {
    private static final Trim FLAGS = Trim.parse("..1_000", "0..1", List.of("chance"));

    private Stage stage;
    private Catalogue catalogue;

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        stage = new Stage(directory);
        for (String name : List.of("study/a", "study/a-b/held-out=1,16")) {
            Stage.Script run = stage.run(name, 1000, 1000, Map.of("seed", "0"));
            run.publish(Stage.FEW_STEPS, BuiltIn.CONSISTENCY, 1000, 0.125, Stream.of(BuiltIn.C3));
            run.sampled(0, 4);
            run.sampled(1000, 8);
        }
        stage.run("other", 1000, 1000, Map.of());
        try (LiveLog live = new LiveLog(stage.log())) {
            live.await(() -> live.views().stream()
                            .filter(run -> run.readings(BuiltIn.C3).size() == 2)
                            .count()
                    == 2);
            Selection selection = new Selection(
                    Selection.labelled(RunView.matching(List.of("study"), live.views()), List.of()),
                    Selection.Progression.STEP,
                    false,
                    0,
                    Selection.LAST_STEP);
            catalogue = new Catalogue(selection, new ShardFinder(stage.log()));
        }
    }

    @AfterAll
    void stop() {
        stage.close();
    }

    @Test
    void coloursTellOverlaidChartsOfOneRunApart() {
        Plot plot = plot("valid+held-out+c3,run=a");

        assertThat(plot.series())
                .extracting(Series::label, Series::colour)
                .containsExactly(
                        tuple("valid", 0),
                        tuple("held-out, trained", 1),
                        tuple("held-out, held-out", 2),
                        tuple("C3", 3));
        assertThat(plot.series().get(3).points())
                .isEqualTo(plot("c3,run=a").series().get(0).points());
        assertThat(plot.y().title()).isEqualTo("share");
        assertThat(plot.references())
                .containsExactly(
                        new Plot.Guide("the paper's best (valid)", 0.844),
                        new Plot.Guide("the paper's best (C3)", 0.709));
    }

    @Test
    void dashesDoSoForSeveralRuns() {
        assertThat(plot("valid+c3").series())
                .extracting(Series::label, Series::colour, Series::dash)
                .containsExactly(
                        tuple("a: valid", 0, 0),
                        tuple("a-b/held-out=1,16: valid", 1, 0),
                        tuple("a: C3", 0, 1),
                        tuple("a-b/held-out=1,16: C3", 1, 1));
    }

    @Test
    void aPanelsOptionsGoBeforeTheFlags() {
        Plot plot =
                plot("c3,run=study/a-b/held-out=1,16,title=Rows, then matrices,x=log,ylim=0.5..,ylabel=C3,hide=best");

        assertThat(plot.title()).isEqualTo("Rows, then matrices");
        assertThat(plot.x()).isEqualTo(Plot.Axis.logarithmic("step").within(Range.atMost(1000.0)));
        assertThat(plot.y()).isEqualTo(Plot.Axis.linear("C3").within(Range.atLeast(0.5)));
        assertThat(plot.series()).extracting(Series::colour).containsExactly(1);
        assertThat(plot.references()).isEmpty();
    }

    @Test
    void onlyWholeWordsHide() {
        assertThat(plot("c3,hide=A").series()).extracting(Series::label).containsExactly("a-b/held-out=1,16");
    }

    @Test
    void aChartOfEachRunGivesAPanelAndACsvFileForEach(@TempDir Path folder) throws IOException {
        List<Chart> maps = PanelRequest.charts(List.of("rules-c3,step=999"), catalogue, FLAGS);

        assertThat(maps)
                .extracting(Chart::title)
                .containsExactly("a: C3 by rule, step 0", "a-b/held-out=1,16: C3 by rule, step 0");
        assertThat(new PlotFiles(new Printer(Printer.DEFAULT_WIDTH), Printer.Format.CSV, folder)
                        .writeFigure(maps, null))
                .map(Path::of)
                .containsExactly(folder.resolve("figure-a.csv"), folder.resolve("figure-b.csv"))
                .allMatch(Files::exists);
    }

    @Test
    void aChartWithNoRoomDoesNotHoldUpTheOthers(@TempDir Path folder) {
        PlotFiles files = new PlotFiles(new Printer(Size.parse("1.8x1.4in"), null), Printer.Format.SVG, folder);

        assertThatThrownBy(() -> files.writeEach(catalogue.named("--metric", List.of("families", "c3"))))
                .hasMessageContaining("no room for families;");
        assertThat(folder.toFile().list()).containsExactly("c3.svg");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "c4 | did you mean c3?",
                "c3+ | no chart ''",
                "c3,titel=x | did you mean title?",
                "c3,run=other | there is no run 'other'",
                "c3,x=square | give step, log or time",
                "c3,step=-1 | is not a step",
                "c3,ylim=0,1 | is not a range",
                "c3,ylim=0...5 | is not a range",
                "c3,ylim=NaN.. | is not a range",
                "c3,ylim=1..1 | give the smaller end first",
                "c3,x=log,xlim=..0 | an upper limit above 0",
                "c3+rules-c3 | stands for 2 charts",
                "c3+rules-c3,run=a | is a map",
                "c3+solvers | different x axes",
                "c3+loss | nothing to plot for loss",
                "loss | No step is trained yet"
            })
    void whatCannotBeDrawnIsRefusedWithItsCause(String request, String cause) {
        assertThatThrownBy(() -> plot(request)).hasMessageContaining(cause);
    }

    private Plot plot(String request) {
        return (Plot) PanelRequest.charts(List.of(request), catalogue, FLAGS).get(0);
    }
}
