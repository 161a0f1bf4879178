package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import java.io.Console;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunGroup;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "delete",
        description = "Remove a run or a sweep with its checkpoints, samples and figures, or a dataset, for good.",
        footer = "%nExample: raven delete scarce --yes")
public final class DeleteCommand extends TerminalCommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "A run's name, or a sweep's. It may be running.")
    @Nullable
    String name;

    @Option(
            names = "--dataset",
            paramLabel = "NAME",
            description = "A dataset that no run uses, by its name or id in raven datasets.")
    @Nullable
    String dataset;

    @Option(names = "--yes", description = "Do not ask first.")
    boolean yes;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        if ((name == null) == (dataset == null)) {
            throw new InvalidInputException("give either a run's name or --dataset");
        }
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            if (name != null) {
                RunGroup group = lab.group(name);
                if (group.isSweep()) {
                    group.states().forEach(terminal::note);
                }
                confirm(group.describe());
                group.delete();
                terminal.result("Deleted " + group.describe());
            } else {
                String id = lab.unusedDataset(requireNonNull(dataset));
                confirm("the dataset " + id);
                lab.deleteDataset(id);
                terminal.result("Deleted the dataset " + id);
            }
        }
    }

    @SuppressWarnings("SystemConsoleNull") // With no terminal there is no console or no line, and either refuses.
    private void confirm(String what) {
        Console console = System.console();
        String answer = yes ? "y" : console == null ? null : console.readLine("Delete %s for good? [y/N] ", what);
        if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
            throw new InvalidInputException("nothing was deleted; answer y, or give --yes");
        }
    }
}
