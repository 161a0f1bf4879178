package org.ravenstream.lab;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.exchange.importing.Importer;
import org.ravenstream.exchange.importing.Part;
import org.ravenstream.lab.logs.LogFolder;
import org.ravenstream.lab.logs.LogJournal;
import org.ravenstream.lab.plan.ImportPlan;
import org.ravenstream.lab.plan.OwnTrainingSet;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunRequest;

/** Brings one log into its run. Whatever a crash leaves undone, the next pass does, and nothing twice. */
final class LogFollower implements AutoCloseable {
    /** A pass gives way after this long, so that its thread goes on answering. */
    private static final Duration PASS = Duration.ofMillis(300);

    private final Workspace workspace;
    private final LiveLog live;
    private final Caller caller;
    private final LogFolder folder;
    private final LogJournal journal;

    /** Of the files that have been tried for the present run, why each was refused. */
    private final Map<String, Optional<String>> tried = new HashMap<>();

    private final Set<String> scalarProblems = new TreeSet<>();
    private Optional<String> refusal = Optional.empty();
    private LogJournal.@Nullable Opening checked;
    private @Nullable ImportedRun run;
    private @Nullable Presence writing;
    private boolean isBehind;

    LogFollower(Workspace workspace, LiveLog live, Caller caller, LogFolder folder) {
        this.workspace = workspace;
        this.live = live;
        this.caller = caller;
        this.folder = folder;
        journal = new LogJournal(folder);
    }

    /** Says whether all that is logged has been taken or refused. */
    boolean advance() throws IOException {
        if (run != null || !folder.isTaken() || folder.hasWriter()) {
            isBehind |= journal.readOn();
        } else if (refusal.isEmpty() && !isBehind) {
            return true;
        }
        if (isBehind && journal.isOpened()) {
            try (FileChannel lock = folder.readerLock()) {
                isBehind = lock.tryLock() == null || !takeOrRefuse();
            }
        }
        showWriter();
        return !isBehind || !journal.isOpened();
    }

    /** Why some of the log is not in its run. */
    List<String> problems() {
        return Streams.concat(
                        refusal.stream(),
                        scalarProblems.stream(),
                        journal.matrices().keySet().stream()
                                .flatMap(saved -> tried.getOrDefault(saved.file(), Optional.empty()).stream()))
                .toList();
    }

    /** The size of a journal that is being written, and otherwise 0. */
    long liveBytes() {
        return writing == null ? 0 : journal.bytesRead();
    }

    Optional<Run> run() {
        return Optional.ofNullable(run);
    }

    private boolean takeOrRefuse() throws IOException {
        // Another process may have followed this log meanwhile.
        journal.readOn();
        live.catchUp();
        try {
            boolean isDone = take(findOrRequestRun());
            refusal = Optional.empty();
            if (isDone && problems().isEmpty()) {
                folder.setTaken(journal);
            }
            return isDone;
        } catch (InvalidInputException e) {
            refusal = Optional.of(Reasons.of(e));
            return true;
        }
    }

    private ImportedRun findOrRequestRun() throws IOException {
        String name = folder.name();
        Run existing = live.state().runs().named(name).orElse(null);
        if (existing != null && !folder.run().equals(Optional.of(existing.id()))) {
            throw new InvalidInputException("the run '" + name
                    + "' exists, and was not logged here; rename or delete that run, or remove " + folder.path());
        }
        if (existing instanceof ImportedRun known
                && known.equals(run)
                && journal.opening().equals(checked)
                && !hasReplacedMatrices(known)) {
            return known;
        }
        LogJournal.Opening opening = journal.opening();
        if (opening.protocol() > LogJournal.PROTOCOL) {
            throw new InvalidInputException("its log was written by a newer Python package; upgrade RavenStream");
        }
        Optional<String> model = Optional.ofNullable(opening.model());
        List<Assignment> given = opening.settings().entrySet().stream()
                .map(setting -> new Assignment(setting.getKey(), setting.getValue(), setting.getKey()))
                .toList();
        LogJournal.Saved train = opening.train();
        Optional<OwnTrainingSet> own = train == null
                ? Optional.empty()
                : Optional.of(OwnTrainingSet.read(folder.file(train.file()), opening.hintsFor(train), given));
        List<Assignment> settings = own.map(OwnTrainingSet::settings).orElse(given);
        ImportedRun found = existing == null
                ? request(ImportPlan.request(name, model, settings), own)
                : ImportPlan.continued(existing, model, settings);
        if (hasReplacedMatrices(found)) {
            found = startAgain(found);
        }
        if (!found.equals(run)) {
            close();
        }
        // A new opening may say how to read what was refused.
        tried.clear();
        checked = opening;
        run = found;
        return found;
    }

    private ImportedRun request(RunRequest request, Optional<OwnTrainingSet> own) throws IOException {
        MatrixSpec dataset = ImportPlan.dataset(request);
        RunPlan.checkFitsInHeap(dataset);
        Submission submission = new Submission(workspace, live, caller, id -> Uncheck.accept(folder::setRun, id));
        Run made = submission.onTrainingSet(own, dataset, () -> submission.requestImported(request, dataset));
        if (!(made instanceof ImportedRun imported) || !folder.run().equals(Optional.of(made.id()))) {
            throw new InvalidInputException(
                    "another command took the name '" + made.name() + "'; give the log another");
        }
        return imported;
    }

    /** A step's matrices never change in a run, or figures would mix two sets. So the run gives way to one with the new. */
    private ImportedRun startAgain(ImportedRun old) throws IOException {
        live.readThrough(workspace.log().publish(Topics.RUNS, RunEvents.deleted(old.id())));
        ImportedRun again = request(
                RunRequest.newBuilder(old.amendments().firstRequest())
                        .setName(old.name())
                        .build(),
                Optional.empty());
        live.readThrough(workspace
                .log()
                .publish(
                        Topics.RUNS,
                        RunEvents.noted(again.id(), old.amendments().note())));
        return again;
    }

    private boolean hasReplacedMatrices(ImportedRun known) {
        return !journal.matrices().keySet().stream()
                .map(LogJournal.Saved::file)
                .collect(Collectors.toSet())
                .containsAll(known.digests());
    }

    private boolean take(ImportedRun into) throws IOException {
        Importer importer = new Importer(workspace.log(), live, workspace::openStore, into);
        putScalars(importer);
        Set<String> claimed = Set.copyOf(into.digests());
        long deadline = System.nanoTime() + PASS.toNanos();
        for (Map.Entry<LogJournal.Saved, Long> entry : journal.matrices().entrySet()) {
            LogJournal.Saved saved = entry.getKey();
            long step = entry.getValue();
            boolean isThere = claimed.contains(saved.file())
                    && into.plan().jobs(step).stream()
                            .allMatch(job -> live.state().jobs().get(job).isDone());
            if (!isThere && !tried.containsKey(saved.file())) {
                tried.put(saved.file(), put(importer, saved, step));
                if (System.nanoTime() > deadline) {
                    return false;
                }
            }
        }
        return true;
    }

    /** One that is refused does not hold back the others. */
    private void putScalars(Importer importer) {
        scalarProblems.clear();
        try {
            importer.putScalars(journal.scalars());
        } catch (InvalidInputException someAreRefused) {
            journal.scalars().forEach((name, points) -> {
                try {
                    importer.putScalar(name, points);
                } catch (InvalidInputException e) {
                    scalarProblems.add(Reasons.of(e));
                }
            });
        }
    }

    /** The file's name is its digest, since no two calls share one. Returns why it is refused. */
    private Optional<String> put(Importer importer, LogJournal.Saved saved, long step) throws IOException {
        Path file = folder.file(saved.file());
        Hints hints = journal.opening().hintsFor(saved);
        Integer particles = saved.particles();
        try {
            Part.Drawn part = particles == null
                    ? Part.samples(file, hints)
                    : Part.completions(
                            file, hints, ImportPlan.dataset(importer.run().request()), particles);
            importer.put(
                    new Part.Drawn(part.recipe(), part.count(), saved.file(), part.description(), part.shard()),
                    step,
                    file);
            return Optional.empty();
        } catch (InvalidInputException | NoSuchFileException e) {
            return Optional.of(Reasons.of(e).replace(file.toString(), "the array of step " + step));
        }
    }

    /** While a script has the log open, its run shows as training. */
    private void showWriter() throws IOException {
        if (run == null || !folder.hasWriter()) {
            close();
        } else if (writing == null) {
            writing = new Presence(workspace.log(), Role.COMMAND, List.of(Workers.importOf(run)), List.of());
        }
    }

    @Override
    public void close() {
        if (writing != null) {
            writing.close();
            writing = null;
        }
    }
}
