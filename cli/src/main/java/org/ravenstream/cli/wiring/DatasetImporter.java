package org.ravenstream.cli.wiring;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.util.Optional;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.datasets.Datasets;
import org.ravenstream.eventlog.view.Formats;
import org.ravenstream.exchange.puzzles.PuzzleImport;
import org.ravenstream.exchange.puzzles.PuzzleSelection;
import org.ravenstream.exchange.puzzles.PuzzleSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import picocli.CommandLine;

/** Has a user's eight-choice puzzles imported, and shows how that is going. */
public record DatasetImporter(WorkspaceOptions options, Terminal base) {

    /** Returns the exit code. */
    public int run(PuzzleSelection selection, String name) throws IOException {
        PuzzleSelection.Estimate estimate = selection.estimate();
        base.note(name + ": about " + estimate.puzzles() + " puzzles; needs about " + Formats.bytes(estimate.bytes())
                + " of disk in the log, and as much again while a run trains on them");
        DatasetEvent request = selection.request(name);
        String id = request.getDataset();
        try (Workspace workspace = options.open(base);
                Reporter reporter = new Reporter(base, false);
                Interruption interruption = new Interruption(reporter.terminal(), workspace.log()::checkReachable)) {
            EventLog log = workspace.log();
            Datasets before = Datasets.read(log);
            if (before.awaitingPurge().containsKey(id)) {
                throw new IllegalStateException(
                        "these puzzles are still being deleted; let raven up run for a moment, then try again");
            }
            log.publish(Topics.DATASETS, request);
            Optional.ofNullable(before.requests().get(id))
                    .map(earlier -> earlier.getImported().getName())
                    .filter(earlier -> !earlier.equals(name))
                    .ifPresent(earlier -> reporter.terminal()
                            .note(name + ": these puzzles were called '" + earlier + "', and now have only this name"));
            if (before.seal(id, Split.TRAIN).isPresent()) {
                reporter.terminal().note(name + ": the log has these files already");
            } else if (!stream(
                    workspace,
                    new Display(name, selection.source(), reporter, interruption),
                    id,
                    selection,
                    estimate)) {
                reporter.terminal().note(name + ": the import stopped early. Run the same command to carry on.");
                return CommandLine.ExitCode.SOFTWARE;
            }
            Optional.ofNullable(before.imported().get(name))
                    .filter(earlier -> !earlier.id().equals(id))
                    .ifPresent(earlier -> reporter.terminal()
                            .note(name
                                    + ": this name stood for other puzzles, which their runs keep. To remove them: raven delete --dataset "
                                    + earlier.id()));
            report(name, Datasets.read(log).spec(id, ImportedSpec.class).orElseThrow(), reporter.terminal());
            return CommandLine.ExitCode.OK;
        }
    }

    private static boolean stream(
            Workspace workspace,
            Display progress,
            String id,
            PuzzleSelection selection,
            PuzzleSelection.Estimate estimate)
            throws IOException {
        PuzzleImport work = new PuzzleImport(workspace.log(), id, selection);
        long needed = estimate.bytes() - estimate.bytes() / estimate.puzzles() * work.resumed();
        if (needed > workspace.freeBytes()) {
            throw new InvalidInputException("only " + Formats.bytes(workspace.freeBytes())
                    + " of disk is free; give a smaller --side, or --data on a larger disk");
        }
        if (work.resumed() > 0) {
            progress.note("resuming after " + work.resumed() + " puzzles");
        }
        try {
            return work.run(progress).isPresent();
        } catch (InvalidInputException brokenArchive) {
            progress.note("part of it is in the log. To remove that: raven delete --dataset " + id);
            throw brokenArchive;
        } finally {
            if (progress.skipped > 0) {
                progress.note(progress.skipped + (progress.skipped == 1 ? " damaged file was" : " damaged files were")
                        + " left out");
            }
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

    private static final class Display implements PuzzleImport.Observer {
        private static final int DRAWINGS_PER_SECOND = 10;

        private final String name;
        private final PuzzleSource source;
        private final Reporter reporter;
        private final Interruption interruption;
        private final RateLimiter drawings = RateLimiter.create(DRAWINGS_PER_SECOND);
        private int skipped;

        Display(String name, PuzzleSource source, Reporter reporter, Interruption interruption) {
            this.name = name;
            this.source = source;
            this.reporter = reporter;
            this.interruption = interruption;
        }

        @Override
        public boolean proceed(long done) {
            if (done == source.length() || drawings.tryAcquire()) {
                reporter.progress(name, done, source.length(), source.unit());
            }
            return !interruption.isRequested();
        }

        @Override
        public void skipped(String problem) {
            skipped++;
            reporter.terminal().note("raven: not imported: " + problem);
        }

        void note(String text) {
            reporter.terminal().note(name + ": " + text);
        }
    }
}
