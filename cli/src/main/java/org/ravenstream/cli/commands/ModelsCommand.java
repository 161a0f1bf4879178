package org.ravenstream.cli.commands;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.plan.SolverChoice;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.Task;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "models",
        description = "List the models and the solvers that fit each, or show one model's settings.",
        footer = "%nExample: raven models dit-s1")
public final class ModelsCommand extends TerminalCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "MODEL",
            completionCandidates = ModelNames.class,
            description = "Show this model's settings and its solvers'.")
    @Nullable
    String model;

    @Option(names = "--json", description = "Print a JSON array, with every setting.")
    boolean json;

    record ListedSolver(String task, String name, Map<String, String> settings) {}

    record Listed(String name, long parameters, Map<String, String> settings, List<ListedSolver> solvers) {
        String solversFor(Task task) {
            String usual = settings.getOrDefault(task.label() + ".solver", "");
            return solvers.stream()
                    .filter(solver -> solver.task().equals(task.label()))
                    .map(solver -> solver.name() + (solver.name().equals(usual) ? "*" : ""))
                    .collect(joining(" "));
        }
    }

    @Override
    void run(Terminal terminal) {
        List<Listed> listed = (model == null ? Models.names() : List.of(model.toLowerCase(Locale.ROOT)))
                .stream().map(ModelsCommand::describe).toList();
        if (json) {
            terminal.json(listed);
            return;
        }
        List<List<String>> rows = new ArrayList<>(
                List.of(List.of("model", "parameters", "generates with", "completes with", "answers with")));
        listed.forEach(each -> rows.add(List.of(
                each.name(),
                String.valueOf(each.parameters()),
                each.solversFor(Task.GENERATE),
                each.solversFor(Task.COMPLETE),
                each.solversFor(Task.ANSWER))));
        terminal.table(rows);
        if (model == null) {
            terminal.note(
                    "* marks the default. Every model of matrices also has a probe. For settings, see raven models MODEL.");
        } else {
            showSettings(listed.get(0), terminal);
        }
    }

    private static void showSettings(Listed listed, Terminal terminal) {
        List<List<String>> settings = new ArrayList<>(List.of(List.of("--set", "default")));
        listed.settings().forEach((key, value) -> settings.add(List.of(key, value)));
        List<List<String>> solvers = new ArrayList<>(List.of(List.of("task", "--recipe", "defaults")));
        listed.solvers()
                .forEach(
                        solver -> solvers.add(List.of(solver.task(), solver.name(), Formats.pairs(solver.settings()))));
        for (List<List<String>> table : List.of(settings, solvers)) {
            terminal.result("");
            terminal.table(table);
        }
    }

    private static Listed describe(String name) {
        RunPlan plan = RunPlan.of(name, name, List.of());
        Preset preset = Models.preset(name);
        List<ListedSolver> solvers = SolverChoice.of(plan.model()).stream()
                .map(choice -> new ListedSolver(
                        choice.task().label(),
                        choice.solver().name(),
                        new TreeMap<>(choice.solver().settings().stream()
                                .map(preset::applyTo)
                                .collect(Collectors.toMap(Setting::key, Setting::fallback)))))
                .toList();
        return new Listed(
                name,
                plan.model().parameterCount(),
                new TreeMap<>(plan.request().getSettings()),
                solvers);
    }
}
