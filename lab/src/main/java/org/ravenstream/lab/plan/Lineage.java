package org.ravenstream.lab.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunOrigin;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/** Plans runs that go on from another: forks, and extensions. */
public final class Lineage {
    private Lineage() {}

    /**
     * A fork counts its steps on from its parent's checkpoint, and has its parent's settings but for those given. A recipe passes on only what was chosen for it, so that it follows changes to the rest.
     *
     * @param recipes if there are any, they replace the parent's further ones
     */
    public static RunPlan fork(
            Run parent, Manifest checkpoint, String name, List<Assignment> given, List<String> recipes) {
        long step = checkpoint.getStep();
        Set<String> chosen = chosenIn(parent);
        Map<Boolean, List<Assignment>> byChoice = recorded(parent)
                .filter(setting -> chosen.contains(setting.key()) || isBasic(setting.key()))
                .filter(setting -> recipes.isEmpty() || !setting.key().startsWith(RecipePlan.FURTHER))
                .filter(setting ->
                        !losesItsSolver(setting.key(), given) && !ChoiceDataSettings.isMadeMootBy(given, setting.key()))
                .map(setting -> from(step, setting))
                .collect(Collectors.partitioningBy(setting -> chosen.contains(setting.key())));
        RunPlan plan = RunPlan.of(
                name,
                parent.request().getModel(),
                requireNonNull(byChoice.get(false)),
                Stream.of(requireNonNull(byChoice.get(true)), given, RecipeFlag.parse(recipes))
                        .flatMap(List::stream)
                        .toList(),
                steps -> {
                    if (Collections.max(steps) <= step) {
                        throw new InvalidInputException("the fork would end at step " + Collections.max(steps)
                                + ", and it starts at " + step + "; give --steps more than that, or an earlier --step");
                    }
                    return Stream.concat(Stream.of(step), steps.stream().filter(later -> later > step))
                            .toList();
                });
        Model old = Models.create(
                parent.request().getModel(), new Settings(parent.request().getSettings()));
        if (!shapes(old).equals(shapes(plan.model()))) {
            throw new InvalidInputException("these settings change the network, so the weights of '" + parent.name()
                    + "' do not fit it; use raven train");
        }
        RunOrigin earlier = parent.request().getOrigin();
        RunOrigin origin = new RunOrigin(
                parent.id(),
                parent.name(),
                step,
                checkpoint.getWeights(),
                checkpoint.getAveraged(),
                old.optimiser().state().equals(plan.model().optimiser().state()) ? checkpoint.getResumeState() : null,
                earlier == null ? 0 : earlier.getOptimiserStart());
        return new RunPlan(
                RunRequest.newBuilder(plan.request()).setOrigin(origin).build(),
                plan.dataset(),
                plan.model(),
                plan.trainingSet());
    }

    /** The event that has a trained run go on to a later step, with its recipes on the same schedules. */
    public static RunEvent extension(Run run, Assignment steps) {
        RunRequest longer = RunPlan.of(
                        run.name(),
                        run.request().getModel(),
                        recorded(run).toList(),
                        List.of(steps),
                        planned -> Stream.concat(
                                        run.request().getCheckpointSteps().stream(),
                                        planned.stream().filter(step -> step > run.steps()))
                                .toList())
                .request();
        List<Long> further = longer.getCheckpointSteps().stream()
                .filter(step -> step > run.steps())
                .toList();
        List<SampleOrder> orders = longer.getOrders().stream()
                .map(order -> SampleOrder.newBuilder(order)
                        .setEvery(0)
                        .setSteps(order.getSteps().stream()
                                .filter(further::contains)
                                .toList())
                        .build())
                .filter(order -> !order.getSteps().isEmpty())
                .toList();
        return RunEvents.extended(
                run.id(), further, orders, Maps.filterKeys(longer.getSettings(), steps.key()::equals));
    }

    static Stream<Assignment> recorded(Run run) {
        return run.request().getSettings().entrySet().stream()
                .map(setting -> new Assignment(setting.getKey(), setting.getValue(), "the run '" + run.name() + "'"));
    }

    /** Release 0.1.0 recorded no choices. In its runs, they are taken to be the recipes' settings that differ from today's defaults. */
    private static Set<String> chosenIn(Run run) {
        RunRequest request = run.request();
        if (request.getChosen() != null) {
            return Set.copyOf(request.getChosen());
        }
        List<Assignment> basic =
                recorded(run).filter(setting -> isBasic(setting.key())).toList();
        RunPlan usual =
                RunPlan.of(run.name(), request.getModel(), basic, List.of(), unused -> request.getCheckpointSteps());
        return Maps.filterEntries(
                        request.getSettings(),
                        setting -> !setting.getValue()
                                .equals(usual.request().getSettings().get(setting.getKey())))
                .keySet();
    }

    /** Whether a setting is the run's own, or says what a recipe is. */
    private static boolean isBasic(String key) {
        return RecipePlan.prefixOf(key)
                .map(prefix -> key.equals(prefix + "solver") || key.equals(prefix + "task"))
                .orElse(true);
    }

    private static boolean losesItsSolver(String key, List<Assignment> given) {
        return RecipePlan.prefixOf(key)
                .filter(prefix ->
                        given.stream().anyMatch(setting -> setting.key().equals(prefix + "solver")))
                .isPresent();
    }

    /** A recipe's schedule loses the steps before the fork. */
    private static Assignment from(long first, Assignment setting) {
        if (!setting.key().endsWith(".at")) {
            return setting;
        }
        String steps = Splitter.on(',')
                .splitToStream(setting.value())
                .map(step -> step.matches("\\d+") && Long.parseLong(step) < first ? "none" : step)
                .collect(joining(","));
        return new Assignment(setting.key(), steps, setting.origin());
    }

    private static Map<String, List<Integer>> shapes(Model model) {
        return model.parameters().stream().collect(Collectors.toMap(Parameter::name, Parameter::shape));
    }
}
