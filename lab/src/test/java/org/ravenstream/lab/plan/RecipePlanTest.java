package org.ravenstream.lab.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

class RecipePlanTest {
    @Test
    void aListMakesARecipeOfEachValueOnItsOwnSchedule() {
        List<SampleOrder> orders = orders("dit-tiny", "heun:steps=5,10 every=2,count=100", "tds:particles=8", "probe");

        assertThat(orders)
                .filteredOn(order -> order.getRecipe().getSolver().equals("heun"))
                .extracting(
                        order -> order.getRecipe().getSettings().get("steps"),
                        SampleOrder::getEvery,
                        SampleOrder::getCount)
                .containsExactly(tuple("5", 2, 100), tuple("10", 2, 100));
        assertThat(orders)
                .filteredOn(order ->
                        Set.of("tds", "probe").contains(order.getRecipe().getSolver()))
                .extracting(order -> order.getRecipe().getShardSize(), SampleOrder::getSteps)
                .containsExactly(tuple(128 / 8, List.of(1600L)), tuple(1, List.of(0L, 1600L)));
    }

    @Test
    void aRecipesIdDependsOnWhatDecidesASampleAndNotOnItsSchedule() {
        assertThat(lastId("ddim:steps=7")).isEqualTo(lastId("DDIM: Steps=7, every=3, count=9"));
        assertThat(Stream.of("steps=7", "steps=8", "steps=7,weights=raw", "steps=7,seed=1", "steps=7,fresh-noise=true")
                        .map(settings -> lastId("ddim:" + settings)))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "dit-s1, ddim, raw, tds, clip, -1..1.86",
        "sit-b1, dopri5, averaged, tds, particles, 25",
        "edm-x2, heun, averaged, repaint, criterion, c3",
        "gpt2-m, autoregressive, raw, autoregressive, temperature, 0"
    })
    void thePapersPresetsEvaluateAsItDoesButForItsDefects(
            String model, String generator, String weights, String completer, String key, String value) {
        RunRequest request = RunPlan.of("name", model, List.of()).request();
        SampleOrder samples = request.getOrders().get(0);
        Recipe completion = Iterables.getLast(request.getOrders()).getRecipe();

        assertThat(request.getCheckpointSteps())
                .containsSequence(2500L, 5000L, 7500L)
                .endsWith(1_000_000L);
        assertThat(List.of(samples.getEvery(), samples.getCount())).containsExactly(1, 2048);
        assertThat(samples.getRecipe())
                .extracting(Recipe::getSolver, Recipe::getWeights, Recipe::getFreshNoise)
                .containsExactly(generator, weights, true);
        assertThat(completion.getSolver()).isEqualTo(completer);
        assertThat(completion.getSettings()).containsEntry(key, value);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gpt2-tiny | ddim | the solver 'ddim' does not fit gpt2-tiny here; use one of autoregressive, random, probe",
                "dit-tiny | dopri5 | the solver 'dopri5' does not fit dit-tiny",
                "edm-tiny | heun:task=complete | the solver 'heun' does not fit edm-tiny here; use one of tds,",
                "dit-tiny | ddim:stpes=3 | did you mean recipes.1.steps?",
                "dit-tiny | ddim:steps | 'steps' is not KEY=VALUE",
                "dit-tiny | ddim:at=7 | no checkpoint is at step 7",
                "dit-tiny | probe:layers=9 | --recipe probe, layers",
                "dit-tiny | tds:clip=1..0 | is not a range",
                "dit-tiny | churn:steps=1,2,3,4,5,6 churn=1,2,3,4,5,6 churn-max=1,2,3,4,5,6 | over 200 recipes"
            })
    void aBadRecipeIsRefusedBeforeAnyWork(String model, String recipe, String message) {
        assertThatThrownBy(() -> orders(model, recipe))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    private static String lastId(String recipe) {
        return Iterables.getLast(orders("dit-tiny", recipe)).getRecipe().getId();
    }

    private static List<SampleOrder> orders(String model, String... recipes) {
        return RunPlan.of("name", model, RecipeFlag.parse(List.of(recipes)))
                .request()
                .getOrders();
    }
}
