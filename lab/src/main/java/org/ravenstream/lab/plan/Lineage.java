package org.ravenstream.lab.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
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

    /** A fork counts its steps on from its parent's checkpoint, and has its parent's settings but for those given. */
    public static RunPlan fork(Run parent, Manifest checkpoint, String name, List<Assignment> given) {
        long step = checkpoint.getStep();
        RunPlan plan = RunPlan.of(
                name,
                parent.request().getModel(),
                Stream.concat(inherited(parent, given, step), given.stream()).toList(),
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
                plan.chosen());
    }

    /** The event that has a trained run go on to a later step, with its recipes on the same schedules. */
    public static RunEvent extension(Run run, Assignment steps) {
        RunRequest longer = RunPlan.of(
                        run.name(),
                        run.request().getModel(),
                        Stream.concat(inherited(run, List.of(), 0), Stream.of(steps))
                                .toList(),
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

    /**
     * A recipe passes on only what was chosen for it, so that it follows changes to the rest. A new solver drops the old
     * one's settings, and new further recipes replace the old ones.
     */
    private static Stream<Assignment> inherited(Run parent, List<Assignment> given, long fromStep) {
        Map<String, String> recorded = parent.request().getSettings();
        Function<Map.Entry<String, String>, Assignment> assign =
                setting -> new Assignment(setting.getKey(), setting.getValue(), "the run '" + parent.name() + "'");
        Predicate<String> isBasic = key -> RecipePlan.prefixOf(key)
                .map(prefix -> key.equals(prefix + "solver") || key.equals(prefix + "task"))
                .orElse(true);
        Map<String, String> usual = RunPlan.of(
                        parent.name(),
                        parent.request().getModel(),
                        recorded.entrySet().stream()
                                .filter(setting -> isBasic.test(setting.getKey()))
                                .map(assign)
                                .toList(),
                        unused -> parent.request().getCheckpointSteps())
                .request()
                .getSettings();
        Predicate<String> isReplaced = prefix -> given.stream()
                .anyMatch(assignment -> assignment.key().equals(prefix + "solver")
                        || (prefix.startsWith(RecipePlan.FURTHER)
                                && assignment.origin().startsWith("--recipe")));
        return recorded.entrySet().stream()
                .filter(setting ->
                        RecipePlan.prefixOf(setting.getKey()).filter(isReplaced).isEmpty())
                .filter(setting -> !ChoiceDataSettings.isMadeMootBy(given, setting.getKey()))
                .filter(setting ->
                        isBasic.test(setting.getKey()) || !setting.getValue().equals(usual.get(setting.getKey())))
                .map(setting -> setting.getKey().endsWith(".at")
                        ? Map.entry(setting.getKey(), stepsFrom(setting.getValue(), fromStep))
                        : setting)
                .map(assign);
    }

    private static String stepsFrom(String steps, long first) {
        return Splitter.on(',')
                .splitToStream(steps)
                .map(step -> step.matches("\\d+") && Long.parseLong(step) < first ? "none" : step)
                .collect(joining(","));
    }

    private static Map<String, List<Integer>> shapes(Model model) {
        return model.parameters().stream().collect(Collectors.toMap(Parameter::name, Parameter::shape));
    }
}
