package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.advice.Invocation;
import org.ravenstream.dashboard.advice.Replays;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.lab.plan.ImportPlan;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.models.Models;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.StoredFile;
import org.ravenstream.twin.MemoryLog;
import picocli.CommandLine.ParseResult;

/** The dashboard knows no model, so this holds its replays to every preset's solvers. */
class SuggestedReplaysTest {
    private static final String ID = "id";

    private final MemoryLog log = new MemoryLog();

    static Stream<String> presets() {
        return Models.names().stream().filter(model -> Models.domain(model) == Domain.MATRICES);
    }

    @ParameterizedTest
    @MethodSource("presets")
    void everyReplayFitsItsModelAndGivesSomethingToShow(String model) {
        StoredFile file = new StoredFile("f", "digest", 1L);
        log.publish(Topics.RUNS, RunEvents.requested(ID, ImportPlan.request("a", Optional.of(model), List.of())));
        log.publish(Topics.RUNS, RunEvents.imported(new Manifest(ID, 0, 0L, file, file, file), "digest"));
        try (LiveLog live = new LiveLog(log)) {
            List<RunView> runs = live.views();
            for (Task task : List.of(Task.GENERATE, Task.COMPLETE)) {
                assertThat(recipesOf(Replays.toDraw(task, runs), live))
                        .extracting(Recipe::getTask)
                        .containsExactly(task.label());
                for (String setting : List.of("steps", "particles")) {
                    boolean hasSetting = RunPlan.of("a", model, List.of()).request().getOrders().stream()
                            .map(SampleOrder::getRecipe)
                            .anyMatch(own -> own.getTask().equals(task.label())
                                    && own.getSettings().containsKey(setting));
                    List<Recipe> recipes = recipesOf(Replays.toCompare(task, setting, runs), live);
                    assertThat(recipes).allMatch(recipe -> recipe.getTask().equals(task.label()));
                    assertThat(recipes.stream()
                                    .map(recipe -> recipe.getSettings().get(setting))
                                    .distinct())
                            .hasSizeBetween(hasSetting ? 2 : 0, hasSetting ? 3 : 0);
                }
            }
        }
    }

    @Test
    void noneIsSuggestedForSamplesThatCameWithoutWeights() {
        Recipe recipe = RunPlan.of("a", "dit-tiny", List.of())
                .request()
                .getOrders()
                .get(0)
                .getRecipe();
        log.publish(Topics.RUNS, RunEvents.requested(ID, ImportPlan.request("a", Optional.of("dit-tiny"), List.of())));
        log.publish(Topics.RUNS, RunEvents.imported(ID, new SampleOrder(recipe, 0, List.of(5L), 8), "digest"));
        try (LiveLog live = new LiveLog(log)) {
            assertThat(live.views().get(0).checkpoints()).containsExactly(5L);
            assertThat(List.of(
                            Replays.toDraw(Task.COMPLETE, live.views()),
                            Replays.toCompare(Task.GENERATE, "steps", live.views())))
                    .allMatch(advice ->
                            advice.commands().isEmpty() && advice.text().contains("weights"));
        }
    }

    /** Reads and plans the commands as {@code raven replay} does. */
    private static List<Recipe> recipesOf(Advice advice, LiveLog live) {
        return advice.commands().stream()
                .flatMap(command -> plan(command, live).recipes().stream())
                .toList();
    }

    private static ReplayPlan plan(Invocation command, LiveLog live) {
        String[] words = command.line(List.of()).replaceFirst("^raven ", "").split(" ", -1);
        ParseResult replay = Raven.commandLine(words).parseArgs(words).subcommand();
        return ReplayPlan.of(
                live.named(replay.matchedPositionalValue(0, "")),
                replay.matchedOptionValue("--recipe", List.<String>of()),
                Optional.ofNullable(replay.<Task>matchedOptionValue("--task", null)),
                Optional.empty(),
                new Checkpoints(replay.matchedOptionValue("--step", List.<String>of()), 0, Checkpoints.LAST, 1));
    }
}
