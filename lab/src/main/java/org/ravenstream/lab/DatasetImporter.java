package org.ravenstream.lab;

import java.io.IOException;
import java.util.Optional;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.exchange.puzzles.PuzzleImport;
import org.ravenstream.exchange.puzzles.PuzzleSelection;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;

/** Brings a user's eight-choice puzzles into the log. */
public record DatasetImporter(Workspace workspace, Caller caller) {
    /** Hears how much of the source is read, and says whether to go on. */
    public interface Meter {
        boolean proceed(long done);
    }

    /** Returns the dataset, unless the import stopped early. */
    public Optional<ImportedSpec> run(
            PuzzleSelection selection, PuzzleSelection.Estimate estimate, String name, Meter meter) throws IOException {
        DatasetEvent request = selection.request(name);
        String id = request.getDataset();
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
                .ifPresent(earlier -> caller.note(
                        name + ": these puzzles were called '" + earlier + "', and now have only this name"));
        if (before.seal(id, Split.TRAIN).isPresent()) {
            caller.note(name + ": the log has these files already");
        } else if (!stream(new Display(name, caller, meter), id, selection, estimate)) {
            caller.note(name + ": the import stopped early. Run the same command to carry on.");
            return Optional.empty();
        }
        Optional.ofNullable(before.imported().get(name))
                .filter(earlier -> !earlier.id().equals(id))
                .ifPresent(earlier -> caller.note(name
                        + ": this name stood for other puzzles, which their runs keep. To remove them: raven delete --dataset "
                        + earlier.id()));
        return Datasets.read(log).spec(id, ImportedSpec.class);
    }

    private boolean stream(Display progress, String id, PuzzleSelection selection, PuzzleSelection.Estimate estimate)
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

    private static final class Display implements PuzzleImport.Observer {
        private final String name;
        private final Caller caller;
        private final Meter meter;
        private int skipped;

        Display(String name, Caller caller, Meter meter) {
            this.name = name;
            this.caller = caller;
            this.meter = meter;
        }

        @Override
        public boolean proceed(long done) {
            return meter.proceed(done);
        }

        @Override
        public void skipped(String problem) {
            skipped++;
            caller.note("raven: not imported: " + problem);
        }

        void note(String text) {
            caller.note(name + ": " + text);
        }
    }
}
