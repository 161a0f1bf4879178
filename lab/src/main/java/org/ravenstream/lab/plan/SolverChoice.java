package org.ravenstream.lab.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.samplers.jobs.JobKind;
import org.ravenstream.schemas.Task;

/** One of a model's solvers, with the task that it serves. */
public record SolverChoice(Task task, Solver solver) {

    /** All that fit a model, by task. */
    public static List<SolverChoice> of(Model model) {
        return Stream.of(Task.values())
                .flatMap(task -> JobKind.of(task).solvers(model).stream().map(solver -> new SolverChoice(task, solver)))
                .toList();
    }

    /** The first of these with a name, or the very first if the name is empty. */
    static SolverChoice named(String name, List<SolverChoice> choices, String model, String origin) {
        if (choices.isEmpty()) {
            throw new InvalidInputException(
                    origin + ": " + model + " has no solver for this task; see raven models " + model);
        }
        return choices.stream()
                .filter(choice -> name.isEmpty() || choice.solver().name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        origin + ": the solver '" + name + "' does not fit " + model + " here; use one of "
                                + choices.stream()
                                        .map(choice -> choice.solver().name())
                                        .distinct()
                                        .collect(joining(", "))));
    }
}
