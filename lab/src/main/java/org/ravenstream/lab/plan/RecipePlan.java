package org.ravenstream.lab.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
import java.util.stream.Stream;
import org.ravenstream.models.Models;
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
import org.ravenstream.samplers.jobs.JobKind;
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

    private static final Pattern PREFIX = Pattern.compile(Stream.of(Task.values())
            .filter(RecipePlan::isUsual)
            .map(Task::label)
            .collect(joining("|", "(", "|recipes\\.[a-z0-9-]+)\\.")));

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
            return Math.min(
                    count,
                    JobKind.of(Task.labelled(recipe.getTask())).counts().isPresent()
                            ? Task.splitFor(recipe).map(dataset::size).orElse(count)
                            : 1);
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
    private final JobKind kind;
    private final Solver solver;
    private final List<Setting<?>> known = new ArrayList<>();
    private final Settings settings;

    RecipePlan(Context context, String prefix, List<Assignment> given) {
        this.context = context;
        this.prefix = prefix;
        isFurther = prefix.startsWith(FURTHER);
        SolverChoice choice = choose(given);
        task = choice.task();
        kind = JobKind.of(task);
        solver = choice.solver();
        known.add(own(SOLVER).withDefault(solver.name()));
        if (isFurther) {
            known.add(own(TASK).withDefault(task.label()));
        }
        known.addAll(List.of(every(), at()));
        kind.sampleSettings().forEach(setting -> known.add(inherited(setting)));
        kind.counts().ifPresent(counts -> known.addAll(List.of(count(counts), finalCount(counts))));
        solver.settings().stream()
                .map(context.preset()::applyTo)
                .map(this::own)
                .forEach(setting -> known.add(setting.isList() ? setting : setting.list(MAX_RECIPES)));
        settings = Settings.resolve(known, given);
    }

    /** The tasks that every run on some puzzles has a recipe for. */
    static List<Task> usualTasks(Domain domain) {
        return Task.about(domain).stream().filter(RecipePlan::isUsual).toList();
    }

    private static boolean isUsual(Task task) {
        return JobKind.of(task).isUsual();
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
        kind.check(context.dataset());
        List<Long> steps = settings.get(at()).stream()
                .filter(step -> !step.equals(NONE))
                .map(step -> step.equals(LAST) ? context.lastStep() : Long.parseLong(step))
                .toList();
        List<SampleOrder> orders = new ArrayList<>();
        int each = kind.counts().map(counts -> settings.get(count(counts))).orElse(1);
        int atLast =
                kind.counts().map(counts -> settings.get(finalCount(counts))).orElse(0);
        for (Recipe recipe : recipes()) {
            orders.add(new SampleOrder(recipe, settings.get(every()), steps, context.limit(recipe, each)));
            orders.add(new SampleOrder(recipe, 0, List.of(context.lastStep()), context.limit(recipe, atLast)));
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
                        .map(assignment -> Assignment.read(own(TASK), assignment.value(), assignment.origin()))
                : Optional.of(Task.labelled(prefix.replace(".", "")));
        // Where the preset names none either, the model's first is taken.
        String usual = context.preset().values().entrySet().stream()
                .filter(value -> value.getKey().key().equals(prefix + SOLVER.key()))
                .map(value -> value.getValue().toString())
                .findAny()
                .orElse("");
        return SolverChoice.named(
                named.map(name -> name.value().strip()).orElse(usual),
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
        long seed = kind.sampleSettings().contains(EvaluationSettings.SAMPLE_SEED)
                ? settings.get(inherited(EvaluationSettings.SAMPLE_SEED))
                : 0;
        boolean freshNoise = kind.sampleSettings().contains(EvaluationSettings.FRESH_NOISE)
                && settings.get(inherited(EvaluationSettings.FRESH_NOISE));
        int shardSize = kind.shardSize(settings.get(inherited(EvaluationSettings.SHARD_SIZE)), own);
        String hash = Hashing.sha256()
                .hashString(Topics.key(own.values(), weights, seed, shardSize, freshNoise), UTF_8)
                .toString();
        String id = task.label() + "-" + solver.name() + "-" + hash.substring(0, 8);
        return new Recipe(id, task.label(), solver.name(), own.values(), weights, seed, shardSize, freshNoise);
    }

    private Setting<Integer> count(JobKind.Counts counts) {
        Setting<Integer> count = context.preset().applyTo(counts.each()).withKey(prefix + "count");
        int usualAtLast = context.preset().applyTo(counts.last()).defaultValue();
        return isFurther ? count.withDefault(Math.max(count.defaultValue(), usualAtLast)) : count;
    }

    private Setting<Integer> finalCount(JobKind.Counts counts) {
        Setting<Integer> count = context.preset().applyTo(counts.last()).withKey(prefix + "final-count");
        return isFurther ? count.withDefault(0) : count;
    }

    private Setting<Integer> every() {
        return own(EVERY).withDefault(isFurther ? 0 : 1);
    }

    /** A measure of a checkpoint means little without the untrained network's beside it. */
    private Setting<List<String>> at() {
        String usual = !isFurther
                ? NONE
                : kind.counts().isEmpty() ? context.checkpointSteps().get(0) + "," + LAST : LAST;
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
