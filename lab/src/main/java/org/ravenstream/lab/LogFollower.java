package org.ravenstream.lab;

import com.google.common.base.Stopwatch;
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
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.exchange.importing.Importer;
import org.ravenstream.exchange.importing.Part;
import org.ravenstream.lab.logs.LogFolder;
import org.ravenstream.lab.logs.LogJournal;
import org.ravenstream.lab.logs.LogPlan;
import org.ravenstream.lab.plan.ImportPlan;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.family.Completion;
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

    private static final Duration LONGEST_LOCKOUT = Duration.ofSeconds(30);

    private final Workspace workspace;
    private final LiveLog live;
    private final Caller caller;
    private final LogFolder folder;
    private final LogJournal journal;

    /** Of the files that have been tried for the present run, why each was refused. */
    private final Map<String, Optional<String>> tried = new HashMap<>();

    private final Set<String> scalarProblems = new TreeSet<>();
    private Optional<String> refusal = Optional.empty();
    private final Stopwatch lockedOut = Stopwatch.createUnstarted();
    private int openingsPlanned;
    private boolean isNameTaken;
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
        isBehind |= isNameTaken && live.state().runs().named(folder.name()).isEmpty();
        isBehind &= !journal.openings().isEmpty();
        if (isBehind) {
            try (FileChannel lock = folder.readerLock()) {
                isBehind = !tryToTake(lock);
            }
        }
        showWriter();
        return !isBehind;
    }

    private boolean tryToTake(FileChannel lock) throws IOException {
        if (lock.tryLock() != null) {
            lockedOut.reset();
            return takeOrRefuse();
        }
        if (!lockedOut.isRunning()) {
            lockedOut.start();
        } else if (lockedOut.elapsed().compareTo(LONGEST_LOCKOUT) > 0) {
            lockedOut.reset();
            throw new IOException("another command is busy with it, or is suspended");
        }
        return false;
    }

    /** Why the run is not what its script would take it for. An earlier step's refusal only leaves a gap. */
    List<String> failures() {
        return Stream.concat(refusal.stream(), whyRefused(journal.newest())).toList();
    }

    /** Why some of the log is not in its run. */
    List<String> problems() {
        return Streams.concat(
                        refusal.stream(), scalarProblems.stream(), whyRefused(journal.matrices().keySet().stream()))
                .toList();
    }

    private Stream<String> whyRefused(Stream<LogJournal.Saved> arrays) {
        return arrays.flatMap(saved -> tried.getOrDefault(saved.file(), Optional.empty()).stream());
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
            if (isDone && failures().isEmpty()) {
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
        Optional<Run> existing = live.state().runs().named(name);
        isNameTaken = existing.isPresent() && !folder.run().equals(existing.map(Run::id));
        if (isNameTaken) {
            throw new InvalidInputException("the run '" + name
                    + "' exists, and was not logged here; rename or delete that run, or remove " + folder.path());
        }
        if (journal.openings().stream().anyMatch(opening -> opening.protocol() > LogJournal.PROTOCOL)) {
            throw new InvalidInputException("its log was written by a newer Python package; upgrade RavenStream");
        }
        ImportedRun known = existing.map(ImportedRun.class::cast).orElse(null);
        if (known != null
                && known.equals(run)
                && journal.openings().size() == openingsPlanned
                && !hasReplacedMatrices(known)) {
            return known;
        }
        ImportedRun found = known == null ? request(plan()) : keptOrReplaced(known);
        if (!found.equals(run)) {
            close();
        }
        // A new opening may say how to read what was refused.
        tried.clear();
        openingsPlanned = journal.openings().size();
        run = found;
        return found;
    }

    private LogPlan plan() throws IOException {
        refusal = Optional.empty();
        return LogPlan.of(folder, journal);
    }

    /** A run's settings and matrices never change, or figures would mix two sets. So it gives way to one with the new. */
    private ImportedRun keptOrReplaced(ImportedRun old) throws IOException {
        LogPlan plan;
        try {
            plan = plan();
        } catch (InvalidInputException e) {
            refusal = Optional.of(Reasons.of(e));
            plan = new LogPlan(
                    RunRequest.newBuilder(old.amendments().firstRequest())
                            .setName(old.name())
                            .build(),
                    List.of(),
                    Optional.empty());
        }
        if (plan.fits(old) && !hasReplacedMatrices(old)) {
            return old;
        }
        live.readThrough(workspace.log().publish(Topics.RUNS, RunEvents.deleted(old.id())));
        ImportedRun again = request(plan);
        live.readThrough(workspace
                .log()
                .publish(
                        Topics.RUNS,
                        RunEvents.noted(again.id(), old.amendments().note())));
        return again;
    }

    private ImportedRun request(LogPlan plan) throws IOException {
        MatrixSpec dataset = ImportPlan.dataset(plan.request());
        Submission submission = new Submission(workspace, live, caller, id -> Uncheck.accept(folder::setRun, id));
        Run made = submission.onTrainingSet(
                plan.trainingSet(), dataset, () -> submission.requestImported(plan.request(), dataset));
        if (!(made instanceof ImportedRun imported) || !folder.run().equals(Optional.of(made.id()))) {
            throw new InvalidInputException(
                    "another command took the name '" + made.name() + "'; give the log another");
        }
        return imported;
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
        Integer particles = saved.particles();
        try {
            Hints hints = journal.hintsFor(saved);
            Part.Drawn part = particles == null
                    ? Part.samples(file, hints)
                    : Part.completions(
                            file,
                            hints,
                            ImportPlan.dataset(importer.run().request()),
                            Assignment.read(Completion.PARTICLES, particles, "particles"));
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
