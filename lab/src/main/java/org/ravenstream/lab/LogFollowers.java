package org.ravenstream.lab;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.primitives.Doubles;
import com.google.common.util.concurrent.RateLimiter;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.lab.logs.LogFolder;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.LiveLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The logs that users' training loops keep in a lab's data directory. They reach their runs only while a program asks. */
public final class LogFollowers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LogFollowers.class);

    private static final int SLOWEST_LOOK_SECONDS = 30;
    private static final Duration TURN = Duration.ofMillis(20);

    private final RateLimiter looks = RateLimiter.create(1);
    private final Workspace workspace;
    private final LiveLog live;
    private final Caller caller;
    private final Map<LogFolder, LogFollower> followers = new HashMap<>();
    private final Map<LogFolder, String> ids = new HashMap<>();
    private final Map<LogFolder, String> stalled = new HashMap<>();
    private final Set<LogFolder> behind = new HashSet<>();
    private final Set<String> said = new HashSet<>();

    LogFollowers(Workspace workspace, LiveLog live, Caller caller) {
        this.workspace = workspace;
        this.live = live;
        this.caller = caller;
    }

    /** Takes in all that has been logged so far, for a program that has no lab. */
    public static void catchUp(Workspace workspace, Caller caller) {
        if (!foldersOf(workspace).stream().allMatch(LogFolder::isTaken)) {
            try (LiveLog live = new LiveLog(workspace.log());
                    LogFollowers logs = new LogFollowers(workspace, live, caller)) {
                logs.catchUp();
            }
        }
    }

    /** Nothing goes to a cluster unless its script named one. */
    private static List<LogFolder> foldersOf(Workspace workspace) {
        return LogFolder.allIn(workspace.journals(), workspace.log().identity()).stream()
                .filter(folder -> workspace.isEmbedded() || folder.isForCluster())
                .toList();
    }

    /** Takes in all that has been logged so far. An outage leaves the rest for later. */
    public void catchUp() {
        while (tryToAdvance() && !behind.isEmpty()) {
            live.poll(TURN, (run, card) -> {});
        }
    }

    /** Advances now and then, for a program that has other things to do. An outage only delays it. */
    public void advanceIfDue() {
        if (looks.tryAcquire() || !behind.isEmpty()) {
            tryToAdvance();
            // Each look adds a record for every scalar, and every command reads them all, so long logs get fewer.
            long largest = followers.values().stream()
                    .mapToLong(LogFollower::liveBytes)
                    .max()
                    .orElse(0);
            looks.setRate(1 / Doubles.constrainToRange(largest / 1e6, 1, SLOWEST_LOOK_SECONDS));
        }
    }

    private boolean tryToAdvance() {
        try {
            advance();
            return true;
        } catch (UnavailableException | KafkaException e) {
            warnOnce("cannot take in a log for now: " + Reasons.of(e));
            return false;
        }
    }

    private void warnOnce(String problem) {
        if (said.add(problem)) {
            LOG.warn("{}", problem);
        }
    }

    /** Takes some more of each log, and says whether none is left. */
    public boolean advance() {
        List<LogFolder> folders = foldersOf(workspace);
        Set.copyOf(Sets.difference(followers.keySet(), Set.copyOf(folders))).forEach(this::forget);
        for (LogFolder folder : folders) {
            behind.remove(folder);
            stalled.remove(folder);
            try {
                advance(folder);
            } catch (NoSuchFileException | EOFException deletedMeanwhile) {
                forget(folder);
            } catch (UnavailableException | KafkaException outage) {
                throw outage;
            } catch (IOException | RuntimeException e) {
                // One log's fault holds up neither the others nor the command.
                stalled.put(folder, "cannot take in " + folder.path() + ": " + Reasons.of(e));
                warnOnce(requireNonNull(stalled.get(folder)));
            }
        }
        return behind.isEmpty();
    }

    private void advance(LogFolder folder) throws IOException {
        String id = folder.id();
        if (!id.equals(ids.put(folder, id))) {
            forget(folder);
        }
        LogFollower follower =
                followers.computeIfAbsent(folder, unused -> new LogFollower(workspace, live, caller, folder));
        if (!follower.advance()) {
            behind.add(folder);
        }
        String name = folder.name();
        follower.problems().forEach(problem -> warnOnce(name + ": " + problem));
    }

    public boolean has(String name) {
        return foldersOf(workspace).contains(folderOf(name));
    }

    public boolean isBehind(String name) {
        return behind.contains(folderOf(name));
    }

    /** Why a log's run is missing, or lacks what was logged last. */
    public List<String> failures(String name) {
        LogFolder folder = folderOf(name);
        return Stream.concat(
                        Stream.ofNullable(stalled.get(folder)),
                        Stream.ofNullable(followers.get(folder)).flatMap(follower -> follower.failures().stream()))
                .toList();
    }

    /** The runs that have been brought up to date here. */
    public List<Run> runs() {
        return followers.values().stream()
                .flatMap(follower -> follower.run().stream())
                .toList();
    }

    /** The log that a run was made from. */
    public Optional<LogFolder> of(Run run) throws IOException {
        LogFolder folder = folderOf(run.name());
        return folder.run().equals(Optional.of(run.id())) ? Optional.of(folder) : Optional.empty();
    }

    private LogFolder folderOf(String name) {
        return LogFolder.of(workspace.journals(), name, workspace.log().identity());
    }

    private void forget(LogFolder folder) {
        behind.remove(folder);
        Optional.ofNullable(followers.remove(folder)).ifPresent(LogFollower::close);
    }

    @Override
    public void close() {
        followers.values().forEach(LogFollower::close);
    }
}
