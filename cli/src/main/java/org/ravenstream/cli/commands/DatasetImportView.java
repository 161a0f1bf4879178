package org.ravenstream.cli.commands;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.util.Optional;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Interruption;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.exchange.puzzles.PuzzleSelection;
import org.ravenstream.exchange.puzzles.PuzzleSource;
import org.ravenstream.lab.DatasetImporter;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.view.Formats;

/** Shows how the import of a dataset is going, and how it ended. */
record DatasetImportView(WorkspaceOptions options, Terminal base) {
    private static final int DRAWINGS_PER_SECOND = 10;

    /** Says whether the dataset is whole. */
    boolean run(PuzzleSelection selection, String name) throws IOException {
        PuzzleSelection.Estimate estimate = selection.estimate();
        base.note(name + ": about " + estimate.puzzles() + " puzzles; needs about " + Formats.bytes(estimate.bytes())
                + " of disk in the log, and as much again while a run trains on them");
        PuzzleSource source = selection.source();
        RateLimiter drawings = RateLimiter.create(DRAWINGS_PER_SECOND);
        try (Workspace workspace = options.open(base);
                Reporter reporter = new Reporter(base, false);
                Interruption interruption = new Interruption(reporter.terminal(), workspace.log()::checkReachable)) {
            Optional<ImportedSpec> dataset = new DatasetImporter(workspace, reporter.terminal()::note)
                    .run(selection, estimate, name, done -> {
                        if (done == source.length() || drawings.tryAcquire()) {
                            reporter.progress(name, done, source.length(), source.unit());
                        }
                        return !interruption.isRequested();
                    });
            dataset.ifPresent(whole -> report(name, whole, reporter.terminal()));
            return dataset.isPresent();
        }
    }

    private static void report(String name, ImportedSpec dataset, Terminal terminal) {
        terminal.result(Split.OF_CHOICES.stream().mapToInt(dataset::size).sum() + " puzzles: "
                + Split.OF_CHOICES.stream()
                        .map(split -> dataset.size(split) + " " + split.label())
                        .collect(joining(", ")));
        terminal.note(name + ": its id is " + dataset.id()
                + (dataset.train() > 0 ? ". To train on it, give raven train this name as --dataset." : ""));
    }
}
