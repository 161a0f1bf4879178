package org.ravenstream.exchange.importing;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.exchange.tensorboard.EventFile;
import org.ravenstream.puzzles.InvalidInputException;

/** Makes one curve of all that a run's event files say of a tag: a value replaces those from its step on. */
final class TagHistory {
    private final Path path;
    private final String tag;
    private final Deque<LossFile.Point> standing = new ArrayDeque<>();
    private @Nullable EventFile lastFile;
    private Optional<String> concurrentFiles = Optional.empty();
    private int returns;
    private int lostToReturns;
    private boolean hasReplaced;
    private boolean isPurged;

    TagHistory(Path path, String tag) {
        this.path = path;
        this.tag = tag;
    }

    void add(EventFile.Logged logged, EventFile file) {
        LossFile.Point last = standing.peekLast();
        if (last != null && logged.step() <= last.step()) {
            if (lastFile != null && !file.equals(lastFile) && logged.seconds() < last.seconds()) {
                concurrentFiles = Optional.of(
                        lastFile.path().getFileName() + " and " + file.path().getFileName());
            }
            int lost = dropFrom(logged.step());
            if (logged.step() < last.step()) {
                returns++;
                lostToReturns += lost;
            }
            hasReplaced |= lost > 1 || Double.compare(last.value(), logged.value()) != 0;
        }
        standing.add(new LossFile.Point(logged.step(), logged.value(), logged.seconds()));
        lastFile = file;
    }

    void purge(long fromStep) {
        isPurged |= dropFrom(fromStep) > 0;
    }

    private int dropFrom(long step) {
        int before = standing.size();
        while (!standing.isEmpty() && standing.getLast().step() >= step) {
            standing.removeLast();
        }
        return before - standing.size();
    }

    /** A job restarts now and then, while ranks or repeated trainings that share a folder are not one curve. */
    List<LossFile.Point> points() {
        String name = LogNames.listed(List.of(tag));
        if (concurrentFiles.isPresent()) {
            throw new InvalidInputException(path + ": " + concurrentFiles.get() + " logged " + name
                    + " at the same time, as several ranks or runs do; give --loss one file");
        }
        if (returns > 1 && lostToReturns >= standing.size()) {
            throw new InvalidInputException(
                    path + ": the steps of " + name + " go back " + returns
                            + " times, as with several runs in one folder, or steps within epochs; give --loss one run's files, with steps that count on");
        }
        return List.copyOf(standing);
    }

    boolean isEmpty() {
        return standing.isEmpty();
    }

    boolean hasReplaced() {
        return hasReplaced;
    }

    boolean isPurged() {
        return isPurged;
    }
}
