package org.ravenstream.lab.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.runs.view.Formats;
import org.yaml.snakeyaml.nodes.Node;

/** The runs of a sweep file: one for each combination of its grid's values. */
public record Sweep(String name, List<RunPlan> runs) {
    public static final int MAX_RUNS = 500;
    private static final String MODEL = "model";
    private static final String NAME = "name";
    private static final String GRID = "grid";
    private static final String SETTINGS = "settings";
    private static final String RECIPES = "recipes";
    private static final String ONLY = "only";

    /** The imported datasets, by name, are asked for only if the file names one. */
    public static Sweep read(Path path, Supplier<Map<String, ImportedSpec>> imported) throws IOException {
        YamlFile file = YamlFile.read(path);
        Map<String, Node> top = file.root()
                .map(root -> section(file, root, List.of(NAME, GRID, SETTINGS, RECIPES, ONLY)))
                .orElse(Map.of());
        String name =
                (top.containsKey(NAME) ? file.text(top.get(NAME)) : MoreFiles.getNameWithoutExtension(path)).strip();
        List<List<Assignment>> axes = axes(file, top);
        Map<String, Map<String, Node>> byModel = new HashMap<>();
        List<String> models = axes.get(0).stream().map(Assignment::value).toList();
        for (YamlFile.Entry entry : Stream.ofNullable(top.get(ONLY))
                .flatMap(only -> file.entries(only).stream())
                .toList()) {
            if (!models.contains(entry.key())) {
                throw new InvalidInputException(entry.origin() + ": the grid has no model '" + entry.key() + "'; "
                        + Suggestions.cure(entry.key(), models));
            }
            byModel.put(entry.key(), section(file, entry.value(), List.of(SETTINGS, RECIPES)));
        }
        Map<String, RunPlan> runs = new LinkedHashMap<>();
        for (List<Assignment> point : Lists.cartesianProduct(axes)) {
            RunPlan run = plan(
                    name,
                    point,
                    shared(file, List.of(top, byModel.getOrDefault(point.get(0).value(), Map.of()))),
                    imported);
            runs.putIfAbsent(run.request().getName(), run);
        }
        return new Sweep(name, List.copyOf(runs.values()));
    }

    /** A run's name has its values as the run records them, so that another spelling of them is the same run. */
    private static RunPlan plan(
            String sweep,
            List<Assignment> point,
            List<Assignment> shared,
            Supplier<Map<String, ImportedSpec>> imported) {
        String model = point.get(0).value();
        List<Assignment> own = point.subList(1, point.size());
        RunPlan plan = RunPlan.of(
                model,
                model,
                ChoiceDataSettings.resolveName(
                        model, Stream.concat(shared.stream(), own.stream()).toList(), imported));
        return plan.named(sweep + "/" + model
                + own.stream()
                        .map(setting -> "/" + setting.key() + "="
                                + plan.request().getSettings().get(setting.key()))
                        .collect(joining()));
    }

    /** The models first and the seeds last, whatever the file's order, so that reordering it renames nothing. */
    private static List<List<Assignment>> axes(YamlFile file, Map<String, Node> top) {
        List<YamlFile.Entry> entries = Stream.ofNullable(top.get(GRID))
                .flatMap(grid -> file.flattened(grid).stream())
                .sorted(Comparator.comparing(
                                (YamlFile.Entry entry) -> !entry.key().equals(MODEL))
                        .thenComparing(entry -> entry.key().equals("seed"))
                        .thenComparing(YamlFile.Entry::key))
                .toList();
        if (entries.isEmpty() || !entries.get(0).key().equals(MODEL)) {
            Optional<YamlFile.Entry> near = entries.stream()
                    .filter(entry -> Suggestions.isNear(entry.key(), MODEL))
                    .findFirst();
            throw new InvalidInputException(near.map(entry ->
                            entry.origin() + ": there is no setting '" + entry.key() + "'; did you mean model?")
                    .orElse(file.path()
                            + " names no model; under 'grid:', write a line like 'model: [set-model, dit-tiny]'"));
        }
        double runs = entries.stream()
                .mapToDouble(entry -> file.items(entry.value()).size())
                .reduce(1, (a, b) -> a * b);
        if (runs > MAX_RUNS) {
            throw new InvalidInputException(file.path() + ": the grid has over " + MAX_RUNS
                    + " runs; give fewer values, or use several sweeps");
        }
        return entries.stream().map(entry -> axis(file, entry)).toList();
    }

    private static List<Assignment> axis(YamlFile file, YamlFile.Entry entry) {
        if (file.items(entry.value()).isEmpty()) {
            throw new InvalidInputException(
                    entry.origin() + ": " + entry.key() + " has no values; give some, or remove it");
        }
        return file.items(entry.value()).stream()
                .map(item -> new Assignment(
                        entry.key(),
                        entry.key().equals(MODEL) ? model(file, item) : file.text(item),
                        file.origin(item)))
                .toList();
    }

    private static String model(YamlFile file, Node item) {
        String model = Assignment.spelling(file.text(item));
        if (!Models.names().contains(model)) {
            throw new InvalidInputException(file.origin(item) + ": there is no model '" + model + "'; "
                    + Suggestions.cure(model, Models.names()));
        }
        return model;
    }

    /** The settings and recipes of these sections, the later on top of the earlier. */
    private static List<Assignment> shared(YamlFile file, List<Map<String, Node>> sections) {
        List<Assignment> assignments = new ArrayList<>();
        sections.stream()
                .flatMap(section -> Stream.ofNullable(section.get(SETTINGS)))
                .forEach(node -> assignments.addAll(ConfigFile.settings(file, node)));
        List<Node> recipes = sections.stream()
                .flatMap(section -> Stream.ofNullable(section.get(RECIPES)))
                .flatMap(node -> file.items(node).stream())
                .toList();
        RecipePlan.checkCount(recipes.size());
        for (int i = 0; i < recipes.size(); i++) {
            assignments.addAll(RecipeFlag.parse(file.text(recipes.get(i)), i + 1, file.origin(recipes.get(i)) + ","));
        }
        return assignments;
    }

    private static Map<String, Node> section(YamlFile file, Node node, List<String> known) {
        Map<String, Node> values = new HashMap<>();
        for (YamlFile.Entry entry : file.entries(node)) {
            if (!known.contains(entry.key())) {
                throw new InvalidInputException(entry.origin() + ": a sweep has no key '" + entry.key() + "' here; "
                        + Suggestions.cure(entry.key(), known));
            }
            values.put(entry.key(), entry.value());
        }
        return values;
    }

    /** The sweep of one of its runs, counted from 0. */
    public Sweep only(int index) {
        if (index < 0 || index >= runs.size()) {
            throw new InvalidInputException("--index: " + name + " has no run " + index + "; give 0 to "
                    + (runs.size() - 1) + ", which --dry-run lists");
        }
        return new Sweep(name, List.of(runs.get(index)));
    }

    public List<String> runNames() {
        return runs.stream().map(run -> run.request().getName()).toList();
    }

    /** How to submit it with a task for each run, which then has its own copy of its dataset. */
    public String asJobArray() {
        return "With --index, in at most "
                + Formats.bytes(runs.stream().mapToLong(RunPlan::diskBytes).sum()) + ": sbatch --array=0-"
                + (runs.size() - 1);
    }

    /** Runs with equal data settings share one dataset. */
    public long datasets() {
        return runs.stream().map(RunPlan::dataset).distinct().count();
    }

    public long diskBytes() {
        return runs.stream()
                        .mapToLong(run -> run.diskBytes() - RunPlan.diskBytes(run.dataset()))
                        .sum()
                + runs.stream()
                        .map(RunPlan::dataset)
                        .distinct()
                        .mapToLong(RunPlan::diskBytes)
                        .sum();
    }
}
