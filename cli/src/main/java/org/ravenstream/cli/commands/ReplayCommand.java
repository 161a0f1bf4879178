package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.Replayer;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Task;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Ask a new question of a run's checkpoints or samples. It does only what is not done yet.",
        footer = "%nExample: raven replay demo-dit --recipe ddim:steps=5,50 --every 2")
public final class ReplayCommand extends TerminalCommand {
    private static final List<String> SAMPLING_FLAGS =
            List.of("--recipe", "--task", "--count", "--step", "--from", "--to", "--every");

    @Parameters(paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Option(
            names = "--recipe",
            paramLabel = "SOLVER[:KEY=VALUE,...]",
            description = "How to sample, complete, probe or answer. Default: the run's first.")
    List<String> recipes = new ArrayList<>();

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "Whose first recipe: generate, complete, probe or answer. Default: the first that fits.")
    @Nullable
    Task task;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Samples or puzzles at each checkpoint. Earlier ones are kept.")
    @Nullable
    String count;

    @Option(
            names = "--step",
            paramLabel = "N",
            split = ",",
            description = "Only these checkpoints; last for the last. Default: all.")
    List<String> steps = new ArrayList<>();

    @Option(names = "--from", paramLabel = "N", converter = StepConverter.class, description = "Only from this step.")
    long from;

    @Option(names = "--to", paramLabel = "N", converter = StepConverter.class, description = "Only up to this step.")
    long to = Long.MAX_VALUE;

    @Option(names = "--every", paramLabel = "N", description = "Only every Nth of those, and the last.")
    int every = 1;

    @Option(
            names = "--evaluator",
            paramLabel = "NAME",
            description = "Sample nothing, and have this evaluator score the stored samples.")
    @Nullable
    String evaluator;

    @Option(names = "--cancel", description = "Give up what earlier replays have left unfinished or failed at.")
    boolean cancel;

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        Checkpoints checkpoints = new Checkpoints(steps, from, to, every);
        if (task != null && !recipes.isEmpty()) {
            throw new InvalidInputException("--task: a --recipe has its own task; leave one of them out");
        }
        options.requireRuns();
        Replayer replayer = new Replayer(options, terminal);
        if (evaluator == null && !cancel) {
            failUnless(replayer.sample(
                    name,
                    run -> ReplayPlan.of(
                            run, recipes, Optional.ofNullable(task), Optional.ofNullable(count), checkpoints),
                    hardware));
            return;
        }
        refuse(
                SAMPLING_FLAGS.stream(),
                "does not go with " + (cancel ? "--cancel" : "--evaluator") + ", which draws nothing");
        if (cancel) {
            replayer.cancel(name);
        }
        failUnless(evaluator == null || replayer.rescore(name, evaluator));
    }
}
