package org.ravenstream.lab;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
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
    /**
     * Returns the dataset, unless the import stopped early.
     *
     * @param proceed hears how much of the source is read, and says whether to go on
     */
    public Optional<ImportedSpec> run(
            PuzzleSelection selection, PuzzleSelection.Estimate estimate, String name, LongPredicate proceed)
            throws IOException {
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
        } else if (!stream(new PuzzleImport(log, id, selection), id, name, estimate, proceed)) {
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

    private boolean stream(
            PuzzleImport work, String id, String name, PuzzleSelection.Estimate estimate, LongPredicate proceed)
            throws IOException {
        long needed = estimate.bytes() - estimate.bytes() / estimate.puzzles() * work.resumed();
        if (needed > workspace.freeBytes()) {
            throw new InvalidInputException("only " + Formats.bytes(workspace.freeBytes())
                    + " of disk is free; give a smaller --side, or --data on a larger disk");
        }
        if (work.resumed() > 0) {
            caller.note(name + ": resuming after " + work.resumed() + " puzzles");
        }
        AtomicInteger skipped = new AtomicInteger();
        try {
            return work.run(proceed, problem -> {
                skipped.incrementAndGet();
                caller.note("raven: not imported: " + problem);
            });
        } catch (InvalidInputException brokenArchive) {
            caller.note(name + ": part of it is in the log. To remove that: raven delete --dataset " + id);
            throw brokenArchive;
        } finally {
            if (skipped.get() > 0) {
                caller.note(name + ": " + skipped + (skipped.get() == 1 ? " damaged file was" : " damaged files were")
                        + " left out");
            }
        }
    }
}
