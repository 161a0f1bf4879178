package org.ravenstream.dashboard.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.ravenstream.dashboard.Chromium;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** The views Samples and Answers, and the ways into them. */
@Chromium.Needed
class GalleriesBrowserTest extends InBrowser {
    @Test
    void aClickOnACurveOrACellReachesItsSamples() {
        Stage.Script run = run("clicked");
        run.sampled(0, 0);
        run.sampled(1000, 8);
        visit("run=clicked");
        awaitLastPoint(chart("c3"), "step 1,000");
        BoundingBox spot = chart("c3").locator(".spot").boundingBox();
        page.mouse().click(spot.x + spot.width / 2 - 2, spot.y + spot.height / 2);
        assertThat(page.locator(".sample")).hasCount(8);
        assertThat(page.locator(".sample .badge.c3")).hasCount(8);
        page.getByLabel("Verdict").selectOption("");
        assertThat(page.locator(".sample")).hasCount(16);

        page.getByText("Rules").first().click();
        chart("rules-c3:clicked").getByLabel("shape progression+1:").click();
        assertThat(page.locator(".sample .rows").first()).hasText("shape progression+1".repeat(3));
        page.getByText("Follow").first().click();
        assertThat(page.locator("dialog h2")).containsText(new String[] {"Step 0", "Step 1,000"});
    }

    @Test
    void answersShowTheirPuzzlesChoicesAndCodes() {
        stage.answered("chooser");
        visit("view=answers&run=chooser");

        assertThat(page.locator(".answer")).hasCount(12);
        assertThat(page.locator(".answer").first().locator("img")).hasCount(16 + 6);
        assertThat(page.locator(".answer .chosen.true")).hasCount(6);
        page.waitForFunction("document.querySelector('.answer img').naturalWidth === 160");
        page.waitForFunction("""
                () => {
                  const widths = [...document.querySelectorAll('.answer img')].map((one) => one.getBoundingClientRect().width);
                  return Math.max(...widths) - Math.min(...widths) < 1;
                }""");
        page.getByText("More answers").click();
        assertThat(page.locator(".answer")).hasCount(12 + 8);
        page.getByLabel("Verdict").selectOption("wrong");
        assertThat(page.locator(".answer .badge.wrong")).hasCount(10);
        labelled("Rule").selectOption("<b>size</b> constant");
        assertThat(page.locator(".answer .note")).hasText(new String[] {"center, <b>size</b> constant"});

        page.getByText("Rules").first().click();
        assertThat(chart("rules-accuracy:chooser").locator("td")).hasText(".50");
        assertThat(chart("codes-rules:chooser").locator("td")).hasText(new String[] {".75", ".25"});
        page.getByText("Learning").first().click();
        awaitLastPoint(chart("accuracy"), "step 0");
        assertThat(chart("c3")).hasCount(0);
    }

    @Test
    void aCellWithNoC3ShowsItsRulesRowsAndCountsThatAgreeWithIt() {
        // Its shapes are constant, and in its first row alone the number of objects rises by one.
        Matrix byChance = PanelSets.arrange(
                IntStream.of(2, 3, 4, 5, 2, 8, 5, 2, 8)
                        .mapToObj(count -> new PanelSets((1 << count) - 1, 0b10, 1, 1))
                        .toList(),
                Seeds.random(0));
        List<Matrix> matrices = new ArrayList<>(consistent(16));
        matrices.addAll(Collections.nCopies(8, byChance));
        run("counted").counted(0, matrices);
        visit("view=rules&run=counted");
        chart("rules-c3:counted").getByLabel("number progression+1: 0").click();

        assertThat(page.locator(".counts li"))
                .hasText(
                        new String[] {"By number progression+1:", "0 of 24 matrices are C3", "8 of 72 rows are valid"});
        assertThat(page.locator(".sample mark")).hasCount(8);
        assertThat(page.locator(".badge.c3")).hasCount(0);

        labelled("Rule").selectOption("3");
        page.getByText("1 of 24 matrices are C3").click();
        assertThat(page.locator(".sample h2")).hasText(new String[] {"#3C3"});
    }

    @Test
    void aWrongCompletionSaysWhatWasDue() {
        run("completed").sampled(0, 0);
        visit("view=samples&of=completed&verdict=c2&copy=row");
        labelled("Recipe").selectOption(Stage.COMPLETE.getId());

        assertThat(page.locator(".badge.right")).hasCount(4);
        assertThat(page.locator(".sample:has(.badge.wrong) .mistake")).hasCount(4);
        assertThat(page.locator(".mistake").nth(1))
                .hasText(
                        Pattern.compile(
                                "^The rule is shape progression\\+1. In the last row, the shapes are \\d and then \\d, so \\d was due. The answer has no object.$"));
    }

    @Test
    void anotherRunKeepsTheVerdictOnlyIfItsSamplesCanHaveIt() {
        run("left").sampled(0, 0);
        run("entered").counted(0, consistent(16));

        visit("view=samples&of=left&recipe=complete-20&verdict=wrong");
        assertThat(page.locator(".badge.wrong")).hasCount(4);
        labelled("Run").selectOption("entered");
        assertThat(page.locator(".badge.c3")).hasCount(16);

        labelled("Verdict").selectOption("c3");
        labelled("Run").selectOption("left");
        assertThat(page.locator(".badge.c3")).not().hasCount(16);
        assertThat(labelled("Verdict")).hasValue("c3");
    }

    @Test
    void whereThereAreNoSamplesThePageLeadsToThoseThatExist() {
        Stage.Script run = stage.run("sparse", 1000, 500, Map.of());
        run.sampled(0, 0);
        run.counted(500, consistent(16));
        Locator notice = page.locator(".notice");

        visit("view=samples&of=sparse&recipe=complete-20&at=500");
        assertThat(notice).containsText("complete: ddim has no samples at step 500, so this is step 0.");
        notice.getByText("See generate: ddim steps=20 at step 500").click();
        assertThat(page.locator(".badge.c3")).hasCount(16);
        assertThat(notice).hasCount(0);

        labelled("Recipe").selectOption(Stage.FEW_STEPS.getId());
        assertThat(notice).containsText("steps=5 has no samples yet");
        notice.getByText("See complete: ddim at step 0").click();
        assertThat(page.locator(".truth")).hasCount(8);

        visit("view=samples&of=sparse&recipe=of-another-run&verdict=invalid");
        assertThat(notice).hasText("This run has no such recipe, so this is generate: ddim steps=20.");
        page.getByText("Clear the filters").click();
        assertThat(page.locator(".sample")).hasCount(16);
    }

    @Test
    void moreAndFollowKeepThePlaceAndTheFilter() {
        Stage.Script run = run("paged");
        run.counted(
                0,
                IntStream.range(0, 80)
                        .mapToObj(i -> i % 2 == 0
                                ? MatrixSpec.DEFAULT.matrixAt(Split.TEST, i)
                                : Matrix.uniform(Seeds.random(i)))
                        .toList());
        visit("view=samples&of=paged&verdict=c3");
        Locator cards = page.locator("main .sample:not(dialog *)");
        page.getByText("More samples").scrollIntoViewIfNeeded();
        double top = cards.nth(23).boundingBox().y;

        page.getByText("More samples").click();
        assertThat(cards).hasCount(40);
        run.sampled(1000, 0);
        assertThat(labelled("Checkpoint")).isEnabled();
        Assertions.assertThat(cards.nth(23).boundingBox().y).isEqualTo(top);

        Locator follow = cards.nth(30).getByText("Follow");
        follow.scrollIntoViewIfNeeded();
        top = follow.boundingBox().y;
        follow.click();
        assertThat(page.locator("dialog")).containsText("Sample #60");
        page.getByText("Back to all samples").click();
        assertThat(follow).isFocused();
        Assertions.assertThat(follow.boundingBox().y).isEqualTo(top);

        page.reload();
        assertThat(cards.locator(".badge.c3")).hasCount(40);
        assertThat(cards).hasCount(40);
    }

    @Test
    void theCellsOfAMapOfAnswersOpenTheAnswersThatTheyCount() {
        stage.answered("mapped");
        Locator titles = page.locator(".answer h2");

        openCell("rules-accuracy:mapped", "<b>size</b> constant");
        assertThat(titles).hasText(new String[] {"#0right", "#1wrong", "#2right"});
        assertThat(page.locator(".counts")).containsText("8 of 16 answers are right");

        openCell("codes-rules:mapped", "rule type constant, code 2");
        assertThat(titles).hasText(new String[] {"#3wrong"});
        assertThat(page.locator(".counts")).containsText("3 of 4 codes are code 2");

        openCell("codes-positions:mapped", "position 2, code 2");
        assertThat(page.getByText("None at this checkpoint")).isVisible();
        labelled("Position").selectOption("");
        assertThat(titles).hasText(new String[] {"#1wrong", "#3wrong"});
    }

    private void openCell(String map, String label) {
        visit("view=rules&run=mapped");
        chart(map).getByLabel(label + ":").click();
    }

    /** Matrix i follows the rule i. */
    private static List<Matrix> consistent(int count) {
        return MatrixSpec.DEFAULT.matrices(Split.TEST).limit(count).toList();
    }
}
