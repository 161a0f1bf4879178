package org.ravenstream.coordinator.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.Heartbeat;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.SplitSeal;

/** One seeded history: a spell of deaths, stalls, pauses and repeats, then a calm in which all work must end. */
final class World {
    private static final int STORM_TICKS = 30;
    private static final int CALM_TICKS = 200;
    private static final Duration TICK = Duration.ofSeconds(3);
    private static final List<Role> ROLES = List.of(Role.COORDINATOR, Role.TRAINER, Role.SAMPLER);
    private static final DatasetEvent DATASET = DatasetRequests.of(MatrixSpec.DEFAULT);

    /** Changes an event on its way into the log, given the true state. */
    interface Bug extends BiFunction<SpecificRecord, LogState, SpecificRecord> {}

    private record Entry(SpecificRecord event, Instant time) {}

    final RandomGenerator random;
    final Set<String> files = new HashSet<>();
    final Set<JobId> shards = new HashSet<>();

    private final Bug bug;
    private final List<Entry> log = new ArrayList<>();
    private final LogState truth = LogState.empty();
    private final Map<String, Manifest> published = new HashMap<>();
    private final Set<JobId> seenDone = new HashSet<>();
    private final List<Actor> actors = new ArrayList<>();
    private final Map<String, Integer> faults;
    private int tick;
    private int numbers;

    World(long seed, Bug bug, Map<String, Integer> faults) {
        random = Seeds.random(seed);
        this.bug = bug;
        this.faults = faults;
    }

    /** Throws {@link AssertionError} if a guarantee is broken. */
    void play() {
        append(DATASET);
        Recipe recipe = new Recipe("recipe", "generate", "solver", Map.of(), "raw", 0L, 1, false);
        for (String run : List.of("a", "b")) {
            List<SampleOrder> orders = List.of(new SampleOrder(recipe, 1, List.of(), random.nextInt(1, 3)));
            append(RunEvents.requested(
                    run,
                    new RunRequest(
                            run,
                            "m",
                            DATASET.getDataset(),
                            Map.of(),
                            List.of(0L, 2L, 4L, 5L),
                            false,
                            orders,
                            0L,
                            1,
                            null,
                            false,
                            List.of())));
        }
        int sealedAt = random.nextInt(5);
        for (tick = 0; tick < STORM_TICKS || !isOver(); tick++) {
            check(tick < STORM_TICKS + CALM_TICKS, "work never ended");
            if (tick == sealedAt) {
                append(Datasets.sealed(DATASET.getDataset(), new SplitSeal("train", 1, "")));
            }
            if (tick < STORM_TICKS) {
                strike();
            } else {
                recover();
            }
            work();
        }
        verifyEnd();
    }

    private void strike() {
        if (actors.size() < 3 || (actors.size() < 6 && random.nextInt(3) == 0)) {
            actors.add(Actors.create(this, tick < 3 ? ROLES.get(tick) : ROLES.get(random.nextInt(3))));
        }
        Actor victim = actors.get(random.nextInt(actors.size()));
        String run = random.nextBoolean() ? "a" : "b";
        switch (random.nextInt(16)) {
            case 0, 1 -> count("deaths", () -> actors.remove(victim));
            case 2, 3, 4 -> count("stalls", () -> victim.stalledUntil = tick + random.nextInt(2, 12));
            case 5 -> count("pauses", () -> append(RunEvents.paused(run)));
            case 6 -> append(RunEvents.resumed(run));
            default -> {}
        }
    }

    private void count(String kind, Runnable fault) {
        faults.merge(kind, 1, Integer::sum);
        fault.run();
    }

    /** What a user does: brings up any missing role, and repeats the command of a run that is paused or failed. */
    private void recover() {
        ROLES.stream()
                .filter(role -> actors.stream().noneMatch(actor -> actor.role == role))
                .toList()
                .forEach(role -> actors.add(Actors.create(this, role)));
        for (TrainedRun run : truth.runs().trainedHere()) {
            if (run.isPaused()
                    || run.failure().isPresent()
                    || run.jobs()
                            .anyMatch(job -> truth.jobs().get(job).failure(run).isPresent())) {
                append(RunEvents.resumed(run.id()));
            }
        }
    }

    private void work() {
        List<Actor> awake =
                actors.stream().filter(actor -> actor.stalledUntil <= tick).toList();
        for (Actor actor : awake) {
            List<String> wants = actor.role == Role.COORDINATOR ? List.of(Workers.ALL_RUNS) : List.of();
            append(new Heartbeat(actor.id, actor.role.label(), "", 0L, "", "", wants, false, List.of()));
        }
        for (int turn = 0; turn < 2 * awake.size(); turn++) {
            awake.get(random.nextInt(awake.size())).step();
        }
    }

    void append(SpecificRecord written) {
        SpecificRecord event = bug.apply(written, truth);
        log.add(new Entry(event, Instant.EPOCH.plus(TICK.multipliedBy(tick))));
        replay(log.size() - 1, truth);
        if (event instanceof Manifest manifest) {
            Manifest earlier =
                    published.put(Topics.CHECKPOINTS.message(manifest).key(), manifest);
            check(earlier == null || earlier.equals(manifest), "a step was published twice");
        } else if (event instanceof JobEvent change) {
            JobId job = new JobId(change.getRun(), change.getRecipe(), change.getStep(), change.getShard());
            boolean done = truth.jobs().get(job).isDone();
            check(done ? shards.contains(job) : !seenDone.contains(job), "done was undone, or came before its shard");
            if (done) {
                seenDone.add(job);
            }
        } else if (event instanceof RunEvent change && change.getStart() != null) {
            check(
                    truth.datasets().seal(DATASET.getDataset(), Split.TRAIN).isPresent(),
                    "training began before the seal");
        }
        if (!(event instanceof Heartbeat)) {
            truth.runs()
                    .trainedHere()
                    .forEach(run -> run.latest()
                            .ifPresent(latest -> check(
                                    files.contains(latest.getResumeState().getLocation()),
                                    "the state to resume from is missing")));
        }
    }

    SpecificRecord replay(int position, LogState state) {
        Entry entry = log.get(position);
        if (entry.event() instanceof Heartbeat beat) {
            state.workers().apply(beat, entry.time());
        } else if (entry.event() instanceof RunEvent event) {
            state.runs().apply(event);
        } else if (entry.event() instanceof JobEvent event) {
            state.jobs().apply(event);
        } else if (entry.event() instanceof DatasetEvent event) {
            state.datasets().apply(event);
        }
        return entry.event();
    }

    private boolean isOver() {
        return truth.runs().trainedHere().stream()
                        .allMatch(run -> run.isTrained()
                                && run.jobs()
                                        .allMatch(job -> truth.jobs().get(job).isDone()))
                && published.size()
                        == truth.runs().all().stream()
                                .mapToInt(run -> run.checkpoints().size())
                                .sum();
    }

    private void verifyEnd() {
        for (TrainedRun run : truth.runs().trainedHere()) {
            check(
                    List.copyOf(run.checkpoints().keySet()).equals(run.request().getCheckpointSteps()),
                    "a checkpoint is missing");
            check(shards.containsAll(run.jobs().toList()), "a job was lost");
            String history = "";
            for (Manifest checkpoint : run.checkpoints().values()) {
                check(checkpoint.getWeights().getDigest().startsWith(history), "checkpoints come from two histories");
                check(files.contains(checkpoint.getWeights().getLocation()), "a checkpoint's file was deleted");
                check(
                        checkpoint.equals(published.get(
                                Topics.CHECKPOINTS.message(checkpoint).key())),
                        "a step was published twice");
                history = checkpoint.getWeights().getDigest();
            }
        }
    }

    List<String> filesOf(String run) {
        return files.stream().filter(file -> file.startsWith(run + "/")).toList();
    }

    int logSize() {
        return log.size();
    }

    int nextNumber() {
        return ++numbers;
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
