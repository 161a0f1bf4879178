package org.ravenstream.dashboard.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.dashboard.Chromium;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.runs.metrics.BuiltIn;

/** The views of charts. */
@Chromium.Needed
class ChartsBrowserTest extends InBrowser {
    @Test
    void aPointArrivesLiveAndLeavesTheZoomAlone() {
        Stage.Script run = run("live");
        run.train(0, 500, step -> 2);
        run.sampled(0, 0);
        visit("run=live");
        Locator loss = chart("loss");
        awaitLastPoint(loss, "2\nstep 500");
        BoundingBox box = loss.locator(".u-over").boundingBox();
        page.mouse().move(box.x + 0.2 * box.width, box.y + 50);
        page.mouse().down();
        page.mouse().move(box.x + 0.4 * box.width, box.y + 50);
        page.mouse().up();
        assertThat(loss.getByText("Reset zoom")).isVisible();
        String zoomed = page.url();

        run.train(500, 1000, step -> 1);
        run.sampled(1000, 8);
        awaitLastPoint(chart("c3"), "0.5 [0.45, 0.55]\nstep 1,000");
        page.reload();
        assertThat(page).hasURL(zoomed);
        awaitLastPoint(loss, "2\nstep 2");
        loss.getByText("Reset zoom").click();
        awaitLastPoint(loss, "1\nstep 1,000");
    }

    @Test
    void theSliderPlaysTheCheckpoints() {
        Stage.Script run = run("played");
        run.sampled(0, 0);
        run.sampled(1000, 8);
        visit("view=rules&run=played&step=0");
        assertThat(chart("rules-c3:played").locator("h2")).hasText("played: C3 by rule, step 0");
        assertThat(chart("rules-c3:played").locator(".framed")).hasCount(5);
        page.locator("main button", new Page.LocatorOptions().setHasText("Play"))
                .click();
        assertThat(chart("rules-c3:played").locator("h2")).hasText("played: C3 by rule, step 1000");
    }

    @Test
    void aResumedRunHasOneCurve() {
        Stage.Script run = run("resumed");
        run.train(0, 900, step -> 3);
        visit("run=resumed");
        awaitLastPoint(chart("loss"), "3\nstep 900");

        run.attempt("another", 500);
        run.train(500, 510, step -> 2);
        awaitLastPoint(chart("loss"), "2\nstep 510");
        page.keyboard().press("ArrowLeft");
        assertThat(chart("loss").locator(".tip")).containsText("3 step 500");
        assertThat(chart("loss").locator(".legend li")).hasCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&step=0", "&step=1000"})
    void theSliderOfComparisonsNamesTheStepThatIsShown(String step) {
        String name = "replayed" + step.length();
        Stage.Script run = stage.run(name, 1000, 500, Map.of());
        List.of(0L, 500L, 1000L).forEach(at -> run.sampled(at, 8));
        run.publish(Stage.FEW_STEPS, BuiltIn.CONSISTENCY, 500, 0.25, Stream.of(BuiltIn.C3));
        visit("view=comparisons&run=" + name + step);

        assertThat(chart("solvers").locator("h2")).hasText("Solvers: C3 by step count, step 500");
        assertThat(page.locator("output")).hasText("step 500");
    }

    @Test
    void anEmptyChartGivesTheCommandForItsRunAndLog() {
        Stage.Script run = stage.run("it's", 1000, 1000, Map.of("generate.solver", "heun", "generate.steps", "8"));
        visit("view=comparisons&run=it's");
        assertThat(chart("solvers")).containsText("none are stored");

        run.checkpoint(0);
        assertThat(chart("solvers").locator(".command"))
                .hasText("raven replay 'it'\\''s' --step last --recipe heun:steps=2,4,8 --data '/my runs'");
    }

    @Test
    void aZoomedChartDownloadsAsWhatIsOnScreen() throws IOException {
        Stage.Script run = stage.run("模型", 1000, 100, Map.of());
        IntStream.rangeClosed(0, 10).forEach(i -> run.scored(100L * i, i / 100.0));
        visit("run=模型&zoom.c3=350~650");
        awaitLastPoint(chart("c3"), "step 700");

        Download download =
                page.waitForDownload(() -> chart("c3").getByText("PDF").click());
        Assertions.assertThat(download.suggestedFilename()).isEqualTo("模型_c3_step-1000_zoom-350-to-650.pdf");
        try (PDDocument pdf = Loader.loadPDF(download.path().toFile())) {
            // The screen's y runs from 0.017 to 0.173, far below the paper's best.
            Assertions.assertThat(new PDFTextStripper().getText(pdf))
                    .contains("400", "600", "0.1")
                    .doesNotContain("300", "700", "0.2", "0.4", "paper");
        }
    }

    @Test
    void theLabelsOfACrowdedChartKeepClearOfEachOther() {
        Stage.Script run = stage.run("crowded", 1000, 1000, Map.of());
        run.scored(0, 0.01);
        run.scored(1000, 0.9);
        IntStream.range(0, 30).forEach(i -> run.found("onset-" + i, BuiltIn.COMPLETION, 600 + i));
        recordTexts();
        page.setViewportSize(1000, 1400);
        visit("run=crowded");

        assertThat(chart("completion")).containsText(Pattern.compile("Other dotted lines: .*onset-29 at 629"));
        Assertions.assertThat(textsClearOfEachOther("completion"))
                .contains("chance", "the paper's best", "all rules onset-0");
    }

    @Test
    void aLogarithmicAxisHasRoundTicksThatFitOverAnySpan() {
        run("steep").train(0, 1000, step -> Math.pow(10, -step / 40.0));
        recordTexts();
        visit("run=steep&x=log");
        awaitLastPoint(chart("loss"), "step 1,000");
        Assertions.assertThat(textsClearOfEachOther("loss")).contains("10", "20", "500", "1k", "1e-12", "1e-24");

        visit("run=steep&x=log&zoom.loss=612.34~678.91");
        awaitLastPoint(chart("loss"), "step 680");
        Assertions.assertThat(textsClearOfEachOther("loss")).contains("620", "660");
    }

    @Test
    void aCellThatIsNearlyZeroDoesNotSayZero() {
        run("faint").scored(0, 0.0004);
        visit("view=rules&run=faint");
        assertThat(chart("rules-c3:faint").locator("td").first()).hasText("<.001");
    }

    /** Has each canvas note the level texts that are drawn on it, with their boxes. */
    private void recordTexts() {
        page.addInitScript("""
                const fill = CanvasRenderingContext2D.prototype.fillText;
                CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
                  const size = this.measureText(text);
                  const { b, e, f } = this.getTransform();
                  const [left, up] = [size.actualBoundingBoxLeft, size.actualBoundingBoxAscent];
                  const box = [e + x - left, f + y - up, left + size.actualBoundingBoxRight, up + size.actualBoundingBoxDescent];
                  if (b === 0) (this.canvas.texts ??= new Set()).add([...box, text].join("|"));
                  fill.call(this, text, x, y);
                };
                """);
    }

    private List<String> textsClearOfEachOther(String id) {
        List<String> texts = new ArrayList<>();
        List<Rectangle2D> taken = new ArrayList<>();
        for (Object drawn : (List<?>) chart(id).locator("canvas").evaluate("canvas => [...canvas.texts]")) {
            String[] fields = drawn.toString().split("\\|", 5);
            double[] at =
                    Stream.of(fields).limit(4).mapToDouble(Double::parseDouble).toArray();
            Rectangle2D box = new Rectangle2D.Double(at[0], at[1], at[2], at[3]);
            Assertions.assertThat(taken)
                    .as("what %s overlaps, of %s", fields[4], texts)
                    .noneMatch(box::intersects);
            taken.add(box);
            texts.add(fields[4]);
        }
        return texts;
    }
}
