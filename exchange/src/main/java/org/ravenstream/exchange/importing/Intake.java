package org.ravenstream.exchange.importing;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.exchange.tensorboard.EventFolder;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.UnfinishedFileException;

/**
 * Decides which of a user's files to import next. While it follows a training run, it takes a file only once that has
 * stood still for a moment, and one that cannot be read is tried again when it changes.
 */
public final class Intake {
    private static final Duration STILL = Duration.ofMillis(700);

    /** A file that stays unreadable this long is probably not just half-written. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** For what more training may cure: a file that is filled in place, a log with no loss yet, or a stray name. */
    private static final Duration LONG_PATIENCE = Duration.ofMinutes(30);

    /** Turns a file into a part. */
    public interface Reader {
        Part read(Path file) throws IOException;
    }

    /** Files of one kind, a step each, and how to read them. */
    public record Series(StepFiles files, Reader reader) {}

    /** Whether to wait for more files, and the step whose files end that. */
    public record Following(boolean isOn, long until) {}

    private record Stamp(long size, FileTime time) {
        /** A folder changes with its event files. */
        static Stamp of(Path path) throws IOException {
            long size = 0;
            FileTime time = FileTime.fromMillis(0);
            for (Path file : Files.isDirectory(path) ? EventFolder.filesBelow(path) : List.of(path)) {
                size += Files.size(file);
                time = Comparators.max(time, Files.getLastModifiedTime(file));
            }
            return new Stamp(size, time);
        }
    }

    /** Why a whole input cannot be used, and since when. */
    private record Refusal(String reason, long since) {}

    /** One state of a file, and what has become of it. */
    private static final class Seen {
        final Stamp stamp;
        final long since;
        boolean isTried;
        boolean isBeingFilled;
        long triedAt;
        Optional<String> problem = Optional.empty();

        Seen(Stamp stamp, long since) {
            this.since = since;
            this.stamp = stamp;
        }

        boolean hasStoodFor(Duration time) {
            return System.nanoTime() - since >= time.toNanos();
        }

        boolean isTaken() {
            return isTried && problem.isEmpty();
        }

        /** Writing through a mapping need not change a file's time. */
        boolean isDue() {
            return !isTried || (isBeingFilled && System.nanoTime() - triedAt >= 2 * STILL.toNanos());
        }

        boolean isSettled() {
            return isTaken() || (isTried && hasStoodFor(isBeingFilled ? LONG_PATIENCE : PATIENCE));
        }
    }

    private final List<Series> sources;
    private final Optional<LossFile> loss;
    private final Optional<EventScalars> events;
    private final Following following;
    private final Map<List<Object>, Seen> seen = new HashMap<>();
    private final Map<Object, Refusal> refusals = new HashMap<>();
    private final Set<String> said = new HashSet<>();
    private final Set<Path> absent = new TreeSet<>();
    private final long started = System.nanoTime();
    private long lastLossStep = -1;

    public Intake(List<Series> sources, Optional<LossFile> loss, Following following) {
        this.sources = sources;
        this.loss = loss;
        this.following = following;
        events = loss.map(EventScalars::new);
    }

    /** Finds most mistakes before anything is written, by reading the loss and each source's first and last file. */
    public void check() throws IOException {
        for (Series source : sources) {
            NavigableMap<Long, Path> files = source.files().list();
            if (!following.isOn()) {
                if (files.isEmpty()) {
                    throw new InvalidInputException(
                            source.files().flag() + ": " + source.files().path()
                                    + " is neither a file, nor a folder or pattern of array files with steps in their names;"
                                    + " check it, or give --follow to wait for them");
                }
                for (Path file : ImmutableSet.of(
                        files.firstEntry().getValue(), files.lastEntry().getValue())) {
                    source.reader().read(file);
                }
            }
        }
        if (!following.isOn()
                && loss.isPresent()
                && loss.get().read(false, events.orElseThrow()).lastStep() < 0) {
            throw new InvalidInputException(loss.get().path() + " has no losses; check it, or give --follow to wait");
        }
    }

    /** Imports at most one file of each source, and says whether more may come. */
    public boolean advance(Importer importer, Consumer<String> notes) throws IOException {
        boolean isOver = true;
        for (Series source : sources) {
            isOver &= advance(source, importer, notes);
        }
        if (loss.isPresent()) {
            advance(loss.get(), importer, notes);
            isOver &= !sources.isEmpty()
                    || !following.isOn()
                    || lastLossStep >= following.until()
                    || staysRefused(loss.get());
        }
        seen.values().stream()
                .filter(file -> file.hasStoodFor(PATIENCE))
                .flatMap(file -> file.problem.stream())
                .filter(said::add)
                .forEach(problem -> notes.accept("waiting: " + problem));
        if (System.nanoTime() - started > PATIENCE.toNanos()) {
            absent.stream().map(path -> "waiting for " + path).filter(said::add).forEach(notes);
        }
        return !isOver;
    }

    /** Whether only its user can end it. */
    public boolean isEndless() {
        return following.isOn() && following.until() == Long.MAX_VALUE;
    }

    /** Why some files were not taken. */
    public List<String> problems() {
        return Streams.concat(
                        seen.values().stream()
                                .flatMap(file -> file.problem.stream())
                                .sorted(),
                        refusals.values().stream().map(Refusal::reason),
                        absent.stream().map(path -> "nothing appeared at " + path))
                .distinct()
                .toList();
    }

    private void notePresence(Path path, boolean isThere) {
        if (isThere) {
            absent.remove(path);
        } else {
            absent.add(path);
        }
    }

    /** Says whether the source has no more to give. */
    private boolean advance(Series source, Importer importer, Consumer<String> notes) throws IOException {
        boolean isOver = true;
        boolean hasReachedEnd = !following.isOn();
        boolean hasWorked = false;
        Map<Long, Path> files = list(source, notes);
        notePresence(source.files().path(), !files.isEmpty() || refusals.containsKey(source));
        for (Map.Entry<Long, Path> entry : files.entrySet()) {
            long step = entry.getKey();
            Path file = entry.getValue();
            Seen state = look(source.files().flag(), file, false).orElse(null);
            if (state == null) {
                continue;
            }
            if (!hasWorked && state.isDue() && (!following.isOn() || state.hasStoodFor(STILL))) {
                hasWorked = true;
                attempt(state, () -> {
                    Part part = source.reader().read(file);
                    if (importer.put(part, step, file)) {
                        boolean isNews = said.add(source.files().flag() + part.description());
                        notes.accept(importer.run().name() + ": imported " + file + " as step " + step
                                + (isNews ? ", taking " + part.description() : ""));
                    }
                });
            }
            isOver &= state.isSettled();
            hasReachedEnd |= step >= following.until();
        }
        return (isOver && hasReachedEnd) || staysRefused(source);
    }

    /** A stray name in a folder holds the source up until it is gone. */
    private Map<Long, Path> list(Series source, Consumer<String> notes) throws IOException {
        try {
            Map<Long, Path> files = source.files().list();
            noteRefusal(source, Optional.empty());
            return files;
        } catch (InvalidInputException e) {
            if (!following.isOn()) {
                throw e;
            }
            noteRefusal(source, Optional.of(Reasons.of(e)));
            Stream.of("waiting: " + Reasons.of(e)).filter(said::add).forEach(notes);
            return Map.of();
        }
    }

    /** A loss file never stands still, so its whole lines are taken as they come. */
    private void advance(LossFile file, Importer importer, Consumer<String> notes) throws IOException {
        Optional<Seen> state = look("--loss", file.path(), true);
        notePresence(
                file.path(),
                state.filter(log -> log.stamp.size() > 0 || !Files.isDirectory(file.path()))
                        .isPresent());
        if (state.isPresent() && !state.get().isTried) {
            attempt(state.get(), () -> {
                LossFile.Content content = file.read(following.isOn(), events.orElseThrow());
                content.notes().stream()
                        .map(note -> file.path() + ": " + note)
                        .filter(said::add)
                        .forEach(notes);
                importer.putScalars(content.all(), content.isPurged());
                lastLossStep = content.lastStep();
            });
        }
        // A logger may open its file long before it writes to it.
        noteRefusal(file, state.filter(log -> log.stamp.size() > 0).flatMap(log -> log.problem));
    }

    private void noteRefusal(Object input, Optional<String> reason) {
        long since = refusals.containsKey(input) ? refusals.get(input).since() : System.nanoTime();
        refusals.compute(
                input,
                (unused, old) -> reason.map(text -> new Refusal(text, since)).orElse(null));
    }

    /** Whether waiting for an input's last step is in vain. */
    private boolean staysRefused(Object input) {
        Refusal refusal = refusals.get(input);
        return !isEndless() && refusal != null && System.nanoTime() - refusal.since() >= LONG_PATIENCE.toNanos();
    }

    /**
     * Empty if the file has gone, as one that is written under a temporary name does.
     *
     * @param isLog whether it grows all the time, so that growth does not excuse a problem
     */
    private Optional<Seen> look(String flag, Path file, boolean isLog) throws IOException {
        List<Object> key = List.of(flag, file);
        try {
            Stamp stamp = Stamp.of(file);
            Seen old = seen.get(key);
            if (old == null || !old.stamp.equals(stamp)) {
                seen.put(key, new Seen(stamp, old != null && isLog ? old.since : System.nanoTime()));
            }
            return Optional.ofNullable(seen.get(key));
        } catch (NoSuchFileException gone) {
            seen.remove(key);
            return Optional.empty();
        }
    }

    /** Reading a mapped file that its writer cuts short raises an {@link InternalError}. */
    private void attempt(Seen state, IORunnable action) throws IOException {
        state.isTried = true;
        state.isBeingFilled = false;
        state.problem = Optional.empty();
        try {
            action.run();
        } catch (InvalidInputException | NoSuchFileException | InternalError e) {
            if (!following.isOn()) {
                throw e;
            }
            state.problem = Optional.of(Reasons.of(e));
            state.isBeingFilled = e instanceof UnfinishedFileException;
            state.triedAt = System.nanoTime();
        }
    }
}
