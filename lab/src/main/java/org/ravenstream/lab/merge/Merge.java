package org.ravenstream.lab.merge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.logs.LogFolder;
import org.ravenstream.lab.workspace.DataDirectory;
import org.ravenstream.puzzles.InvalidInputException;

/** Gathers the runs of some data directories. Whatever is wrong with one source or run holds up no other. */
public final class Merge {
    private final List<DataDirectory> sources = new ArrayList<>();
    private final Consumer<String> notes;
    private int failures;
    private int refusals;

    /** Sorts out the paths, which may be all that a pattern matches. Nothing is written yet. */
    public Merge(List<Path> paths, Path target, Consumer<String> notes) throws IOException {
        this.notes = notes;
        if (new DataDirectory(target).isOfTask()) {
            throw new InvalidInputException("--data: " + target + " is kept for the run that " + target.resolve("task")
                    + " names; give a directory for the whole study, or delete that file");
        }
        Path realTarget = target.toFile().getCanonicalFile().toPath();
        for (Path path : paths) {
            attempt(path, () -> consider(path, realTarget));
        }
        for (DataDirectory source : sources) {
            if (realTarget.startsWith(source.root().toRealPath())) {
                throw new InvalidInputException(
                        "--data: " + target + " lies in the source " + source.root() + "; give a path outside it");
            }
        }
        if (sources.isEmpty()) {
            throw new InvalidInputException(
                    "there is no data directory to merge; give those of the tasks, as in raven merge study/* --data all");
        }
    }

    private void consider(Path path, Path realTarget) throws IOException {
        DataDirectory directory = new DataDirectory(path);
        if (path.toFile().getCanonicalFile().toPath().equals(realTarget)) {
            notes.accept(path + ": left out, since it is where the runs are gathered");
        } else if (Files.notExists(path)) {
            throw new InvalidInputException("there is no such directory");
        } else if (Files.isDirectory(path) && !Files.isExecutable(path)) {
            throw new InvalidInputException("it may not be read; check its permissions");
        } else if (!Files.isDirectory(path) || !directory.isInUse()) {
            checkHasNoWaitingLog(directory);
            notes.accept(path + ": left out, since it is no data directory");
        } else {
            directory.checkFormat();
            sources.add(directory);
            checkHasNoWaitingLog(directory);
        }
    }

    /** Taking a log in writes to its directory, which a merge never does. */
    private static void checkHasNoWaitingLog(DataDirectory directory) throws IOException {
        List<String> waiting = LogFolder.notTakenIn(directory.journals());
        if (!waiting.isEmpty()) {
            throw new InvalidInputException("the newest of what Python logged to " + String.join(", ", waiting)
                    + "; run raven resume RUN --exit --data " + directory.root() + ", and merge again");
        }
    }

    /**
     * Merges all that it can, and then throws if it could not merge something.
     *
     * @param results takes a line for each run
     */
    public void into(Lab lab, boolean withWeights, Consumer<String> results) throws IOException {
        EventLog log = lab.workspace().log();
        lab.live().catchUp();
        RunMerge runs = new RunMerge(log, lab.live(), lab.workspace().openStore(), withWeights);
        for (DataDirectory directory : sources) {
            attempt(directory.root(), () -> {
                SourceLog source = new SourceLog(directory, log.codecs()::nameOf);
                List<SourceLog.History> histories = source.histories();
                if (histories.isEmpty()) {
                    notes.accept(directory.root() + ": has no runs yet, or has them under another --prefix");
                }
                for (SourceLog.History history : histories) {
                    attempt(directory.root(), () -> results.accept(runs.bring(source, history)));
                }
            });
        }
        String summary =
                "all is merged but " + (failures + refusals) + " of the sources or runs, for the reasons above";
        if (failures > 0) {
            throw new IOException(summary);
        } else if (refusals > 0) {
            throw new InvalidInputException(summary);
        }
    }

    private void attempt(Path source, IORunnable part) {
        try {
            part.run();
        } catch (InvalidInputException e) {
            refusals++;
            notes.accept(source + ": not merged: " + Reasons.of(e));
        } catch (IOException | UncheckedIOException | UnavailableException | KafkaException e) {
            failures++;
            notes.accept(source + ": not merged: " + Reasons.of(e));
        }
    }
}
