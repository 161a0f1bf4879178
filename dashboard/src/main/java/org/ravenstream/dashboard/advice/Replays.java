package org.ravenstream.dashboard.advice;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;

/**
 * Replays that fill an empty chart. The dashboard knows no model, so each varies a recipe that its run's settings
 * record, which is sure to fit.
 */
public final class Replays {
    public static final String STEPS = "steps";
    private static final int MAX_COMMANDS = 4;
    private static final String NO_WEIGHTS = "A replay needs a checkpoint's weights, and none are stored.";

    private Replays() {}

    /** For runs with no scored samples or completions. */
    public static Advice toDraw(Task task, List<RunView> runs) {
        String none = task == Task.COMPLETE ? "No puzzles are completed yet. " : "No samples are scored yet. ";
        List<RunView> unasked =
                runs.stream().filter(run -> run.plan().recipes(task).isEmpty()).toList();
        return unasked.isEmpty()
                ? new Advice(none + "They follow each checkpoint, and a logarithmic axis leaves out step 0.")
                : forEach(
                        unasked,
                        run -> Optional.of(Invocation.of("replay", "--task", task.label())),
                        none,
                        "To ask for some at every checkpoint:",
                        "");
    }

    /** For runs without two recipes for a task that differ in their steps, or in their particles. */
    public static Advice toCompare(Task task, String setting, List<RunView> runs) {
        return forEach(
                runs,
                run -> varied(run, task, setting)
                        .map(recipe -> Invocation.of("replay", "--step", "last", "--recipe", recipe)),
                "",
                "To compare numbers of " + setting + ":",
                "The solver of these runs takes no number of " + setting + ".");
    }

    /** For a checkpoint whose probes lack something that one with these settings gives. */
    public static Advice toProbe(RunView run, long step, Map<String, String> settings) {
        String recipe = "probe:" + Joiner.on(',').withKeyValueSeparator('=').join(new TreeMap<>(settings));
        return run.stored().contains(step)
                ? new Advice(
                        "To ask for more:",
                        List.of(Invocation.of("replay", "--step", String.valueOf(step), "--recipe", recipe)
                                .on(run.name())))
                : new Advice(NO_WEIGHTS);
    }

    private static Advice forEach(
            List<RunView> runs,
            Function<RunView, Optional<Invocation>> replay,
            String state,
            String invitation,
            String ifNoneFits) {
        List<RunView> replayable =
                runs.stream().filter(run -> !run.stored().isEmpty()).toList();
        List<Invocation> commands = replayable.stream()
                .flatMap(run -> replay.apply(run).map(command -> command.on(run.name())).stream())
                .limit(MAX_COMMANDS)
                .toList();
        return new Advice(
                state + (replayable.isEmpty() ? NO_WEIGHTS : commands.isEmpty() ? ifNoneFits : invitation), commands);
    }

    private static Optional<String> varied(RunView run, Task task, String setting) {
        String solver = run.settings().get(task.label() + ".solver");
        String own = run.settings().get(task.label() + "." + setting);
        if (solver == null || own == null) {
            return Optional.empty();
        }
        // Fewer steps are always allowed, where more may not be.
        int most = setting.equals(STEPS) ? Math.max(2, largest(own)) : 4;
        String values = IntStream.of(most / 4, most / 2, most)
                .filter(value -> value > 0)
                .distinct()
                .mapToObj(String::valueOf)
                .collect(joining(","));
        return Optional.of(solver + (task == Task.COMPLETE ? ":task=complete," : ":") + setting + "=" + values);
    }

    private static int largest(String list) {
        return Splitter.on(',')
                .splitToStream(list)
                .flatMap(text -> Optional.ofNullable(Ints.tryParse(text)).stream())
                .reduce(0, Math::max);
    }
}
