package org.ravenstream.lab.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.SampleOrder;

/**
 * The settings under one prefix, resolved into orders. A list given for a solver's single value makes a recipe of each.
 *
 * <p>Every run has the prefixes of its usual tasks, such as {@code generate.}, which by default apply to every checkpoint.
 * Further recipes are under {@code recipes.NAME.}, and by default apply to the last.
 */
final class RecipePlan {
    static final String FURTHER = "recipes.";
    static final int MAX_RECIPES = 200;

    private static final Pattern PREFIX = Pattern.compile("(generate|complete|answer|recipes\\.[a-z0-9-]+)\\.");

    /** More might not fit in one record beside the reconstructions. */
    private static final int MAX_ANSWERS_PER_SHARD = 512;

    private static final String LAST = "last";
    private static final String NONE = "none";
    private static final Setting<Task> TASK = Setting.choice("task", List.of(Task.values()), Task::label);
    private static final Setting<String> SOLVER =
            new Setting<>("solver", "", text -> text.toLowerCase(Locale.ROOT), text -> text);
    private static final Setting<Integer> EVERY = Setting.integer("every", 0, 0, 10_000);

    /** What all of a run's recipes are resolved against. */
    record Context(String modelName, Model model, Settings run, List<Long> checkpointSteps, DatasetSpec dataset) {
        /** As many of some samples or puzzles as a recipe can have. */
        int limit(Recipe recipe, int count) {
            return recipe.getTask().equals(Task.PROBE.label())
                    ? Math.min(1, count)
                    : Math.min(
                            count, JobPlan.splitFor(recipe).map(dataset::size).orElse(count));
        }

        Preset preset() {
            return Models.preset(modelName);
        }

        long lastStep() {
            return checkpointSteps.get(checkpointSteps.size() - 1);
        }
    }

    private final Context context;
    private final String prefix;
    private final boolean isFurther;
    private final Task task;
    private final Solver solver;
    private final List<Setting<?>> known = new ArrayList<>();
    private final Settings settings;

    RecipePlan(Context context, String prefix, List<Assignment> given) {
        this.context = context;
        this.prefix = prefix;
        isFurther = prefix.startsWith(FURTHER);
        SolverChoice choice = choose(given);
        task = choice.task();
        solver = choice.solver();
        known.add(own(SOLVER).withDefault(solver.name()));
        if (isFurther) {
            known.add(own(TASK).withDefault(task.label()));
        }
        known.addAll(List.of(every(), at(), inherited(EvaluationSettings.WEIGHTS)));
        if (drawsNoise()) {
            known.add(inherited(EvaluationSettings.SAMPLE_SEED));
        }
        if (task != Task.PROBE) {
            known.addAll(List.of(count(), finalCount(), inherited(EvaluationSettings.SHARD_SIZE)));
        }
        if (mayRenewNoise()) {
            known.add(inherited(EvaluationSettings.FRESH_NOISE));
        }
        solver.settings().stream()
                .map(context.preset()::applyTo)
                .map(this::own)
                .forEach(setting -> known.add(setting.isList() ? setting : setting.list(MAX_RECIPES)));
        settings = Settings.resolve(known, given);
    }

    /** The tasks that every run on some puzzles has a recipe for. */
    static List<Task> usualTasks(Domain domain) {
        return switch (domain) {
            case MATRICES -> List.of(Task.GENERATE, Task.COMPLETE);
            case CHOICES -> List.of(Task.ANSWER);
        };
    }

    /** The prefix of a key that belongs to a recipe. */
    static Optional<String> prefixOf(String key) {
        Matcher matcher = PREFIX.matcher(key);
        return matcher.lookingAt() ? Optional.of(matcher.group()) : Optional.empty();
    }

    /** Every setting under the prefix, as the run records it. */
    Map<String, String> values() {
        return settings.values();
    }

    List<SampleOrder> orders() {
        if (task == Task.PROBE && context.dataset() instanceof MatrixSpec matrices) {
            matrices.checkCanBeProbed();
        }
        List<Long> steps = settings.get(at()).stream()
                .filter(step -> !step.equals(NONE))
                .map(step -> step.equals(LAST) ? context.lastStep() : Long.parseLong(step))
                .toList();
        List<SampleOrder> orders = new ArrayList<>();
        for (Recipe recipe : recipes()) {
            orders.add(new SampleOrder(
                    recipe,
                    settings.get(every()),
                    steps,
                    task == Task.PROBE ? 1 : context.limit(recipe, settings.get(count()))));
            orders.add(new SampleOrder(
                    recipe,
                    0,
                    List.of(context.lastStep()),
                    task == Task.PROBE ? 0 : context.limit(recipe, settings.get(finalCount()))));
        }
        orders.removeIf(order -> order.getCount() == 0
                || (order.getEvery() == 0 && order.getSteps().isEmpty()));
        return orders;
    }

    private SolverChoice choose(List<Assignment> given) {
        Optional<Assignment> named = last(given, SOLVER);
        if (isFurther && named.filter(name -> !name.value().isBlank()).isEmpty()) {
            throw new InvalidInputException(
                    given.get(0).origin() + ": this recipe names no solver; set " + prefix + "solver");
        }
        Optional<Task> wanted = isFurther
                ? last(given, TASK)
                        .map(assignment -> Settings.resolve(List.of(own(TASK)), List.of(assignment))
                                .get(own(TASK)))
                : Optional.of(Task.labelled(prefix.replace(".", "")));
        Setting<String> usual = wanted.equals(Optional.of(Task.COMPLETE))
                ? EvaluationSettings.COMPLETE_SOLVER
                : EvaluationSettings.GENERATE_SOLVER;
        return SolverChoice.named(
                named.map(name -> name.value().strip())
                        .orElse(context.preset().applyTo(usual).fallback()),
                SolverChoice.of(context.model()).stream()
                        .filter(choice -> wanted.orElse(choice.task()) == choice.task())
                        .toList(),
                context.modelName(),
                named.map(Assignment::origin).orElse(prefix + "solver"));
    }

    private Optional<Assignment> last(List<Assignment> given, Setting<?> setting) {
        return Streams.findLast(
                given.stream().filter(assignment -> assignment.key().equals(prefix + setting.key())));
    }

    private List<Recipe> recipes() {
        List<List<Map.Entry<String, String>>> alternatives = new ArrayList<>();
        for (Setting<?> setting : solver.settings()) {
            String text = requireNonNull(settings.values().get(prefix + setting.key()));
            List<String> values =
                    setting.isList() ? List.of(text) : Splitter.on(',').splitToList(text);
            alternatives.add(values.stream()
                    .map(value -> Map.entry(setting.key(), value))
                    .toList());
        }
        checkCount(alternatives.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b));
        return Lists.cartesianProduct(alternatives).stream()
                .map(entries -> recipe(new Settings(ImmutableMap.copyOf(entries))))
                .toList();
    }

    static void checkCount(double recipes) {
        if (recipes > MAX_RECIPES) {
            throw new InvalidInputException(
                    "this run would have over " + MAX_RECIPES + " recipes; give fewer values, or use several runs");
        }
    }

    private Recipe recipe(Settings own) {
        String weights = settings.get(inherited(EvaluationSettings.WEIGHTS));
        long seed = drawsNoise() ? settings.get(inherited(EvaluationSettings.SAMPLE_SEED)) : 0;
        boolean freshNoise = mayRenewNoise() && settings.get(inherited(EvaluationSettings.FRESH_NOISE));
        int matrices = settings.get(inherited(EvaluationSettings.SHARD_SIZE));
        int shardSize = switch (task) {
            case GENERATE -> matrices;
            case COMPLETE -> Math.max(1, matrices / own.get(Completion.PARTICLES));
            case PROBE -> 1;
            case ANSWER -> Math.min(matrices, MAX_ANSWERS_PER_SHARD);
        };
        String hash = Hashing.sha256()
                .hashString(Topics.key(own.values(), weights, seed, shardSize, freshNoise), UTF_8)
                .toString();
        String id = task.label() + "-" + solver.name() + "-" + hash.substring(0, 8);
        return new Recipe(id, task.label(), solver.name(), own.values(), weights, seed, shardSize, freshNoise);
    }

    private boolean drawsNoise() {
        return task != Task.ANSWER;
    }

    private boolean mayRenewNoise() {
        return drawsNoise() && task != Task.PROBE;
    }

    private Setting<Integer> count() {
        Setting<Integer> usual = context.preset()
                .applyTo(
                        switch (task) {
                            case GENERATE, PROBE -> EvaluationSettings.SAMPLES;
                            case COMPLETE -> EvaluationSettings.COMPLETIONS;
                            case ANSWER -> EvaluationSettings.ANSWERS;
                        });
        Setting<Integer> count = usual.withKey(prefix + "count");
        return isFurther
                ? count.withDefault(
                        Math.max(usual.defaultValue(), usualFinalCount().defaultValue()))
                : count;
    }

    private Setting<Integer> finalCount() {
        Setting<Integer> count = usualFinalCount().withKey(prefix + "final-count");
        return isFurther ? count.withDefault(0) : count;
    }

    private Setting<Integer> usualFinalCount() {
        return context.preset()
                .applyTo(
                        switch (task) {
                            case GENERATE, PROBE -> EvaluationSettings.FINAL_SAMPLES;
                            case COMPLETE -> EvaluationSettings.FINAL_COMPLETIONS;
                            case ANSWER -> EvaluationSettings.FINAL_ANSWERS;
                        });
    }

    private Setting<Integer> every() {
        return own(EVERY).withDefault(isFurther ? 0 : 1);
    }

    /** A probe means little without the untrained network's beside it. */
    private Setting<List<String>> at() {
        String usual = !isFurther
                ? NONE
                : task == Task.PROBE ? context.checkpointSteps().get(0) + "," + LAST : LAST;
        return new Setting<>(prefix + "at", usual, this::parseStep, text -> text).list(1000);
    }

    private String parseStep(String text) {
        String step = text.toLowerCase(Locale.ROOT).replace("_", "");
        List<String> steps =
                context.checkpointSteps().stream().map(String::valueOf).toList();
        if (!step.equals(LAST) && !step.equals(NONE) && !steps.contains(step)) {
            throw new InvalidInputException("no checkpoint is at step " + text + "; give last, none, or steps of "
                    + String.join(", ", Iterables.limit(steps, 12)) + (steps.size() > 12 ? " and so on" : ""));
        }
        return step;
    }

    /** One of the run's {@code sample.} settings, which a recipe may override. */
    private <T> Setting<T> inherited(Setting<T> setting) {
        return setting.withKey(setting.key().replace("sample.", prefix))
                .withDefault(setting.formatter().apply(context.run().get(setting)));
    }

    private <T> Setting<T> own(Setting<T> setting) {
        return setting.withKey(prefix + setting.key());
    }
}
