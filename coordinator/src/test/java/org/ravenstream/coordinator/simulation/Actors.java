package org.ravenstream.coordinator.simulation;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.coordinator.Decisions;
import org.ravenstream.coordinator.Retention;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.StoredFile;

/** The three roles. Each follows its real service's protocol, and the coordinator makes the real decisions. */
final class Actors {
    private Actors() {}

    static Actor create(World world, Role role) {
        return switch (role) {
            case COORDINATOR -> new Deciding(world);
            case TRAINER -> new Training(world);
            default -> new Sampling(world);
        };
    }

    private static final class Deciding extends Actor {
        private final Set<String> republished = new HashSet<>();

        Deciding(World world) {
            super(world, Role.COORDINATOR);
        }

        @Override
        void see(SpecificRecord event) {
            if (event instanceof Manifest manifest) {
                republished.add(Topics.CHECKPOINTS.message(manifest).key());
            }
        }

        @Override
        void think() {
            if (!state.workers().isAlive(id, state.workers().now())) {
                return;
            }
            Decisions.of(state, id, republished).forEach(decision -> write(decision.event()));
            if (state.runs().coordinator().equals(id) && world.random.nextInt(4) == 0) {
                for (TrainedRun run : state.runs().trainedHere()) {
                    Retention retention = Retention.of(run);
                    later(() -> retention.garbage(world.filesOf(run.id())).forEach(world.files::remove));
                }
            }
        }
    }

    /** Its weights are the list of attempts that took each step, so that two histories of one run differ. */
    private static final class Training extends Actor {
        private String attemptKey = "";
        private String weights = "";
        private long step;

        Training(World world) {
            super(world, Role.TRAINER);
        }

        @Override
        void think() {
            state.runs().heldBy(id).ifPresent(run -> {
                int attempt = run.attempt();
                if (!attemptKey.equals(Topics.key(run.id(), attempt))) {
                    start(run, attempt);
                } else if (step == run.steps()) {
                    write(RunEvents.finished(run.id(), attempt));
                } else {
                    step++;
                    weights += attempt + ",";
                    boolean isCheckpoint = run.request().getCheckpointSteps().contains(step);
                    if (isCheckpoint || run.isPaused()) {
                        save(run, attempt, isCheckpoint ? RunEvents::checkpoint : RunEvents::resumePoint);
                    }
                    if (run.isPaused()) {
                        write(RunEvents.released(run.id(), attempt));
                    }
                }
            });
        }

        private void start(TrainedRun run, int attempt) {
            attemptKey = Topics.key(run.id(), attempt);
            step = run.latest().map(Manifest::getStep).orElse(0L);
            weights = run.latest()
                    .map(manifest -> manifest.getWeights().getDigest())
                    .orElse("");
            write(RunEvents.started(run.id(), attempt, new AttemptStart("", "", "", step)));
            if (run.latest().isEmpty()) {
                save(run, attempt, RunEvents::checkpoint);
            }
        }

        private void save(TrainedRun run, int attempt, Function<Manifest, RunEvent> announcement) {
            CheckpointFolder folder = new CheckpointFolder(run.id(), attempt, step);
            List<StoredFile> files = Stream.of("weights", "averaged", "resume")
                    .map(name -> new StoredFile(folder.locationOf(name), weights, 1L))
                    .toList();
            later(() -> files.forEach(file -> world.files.add(file.getLocation())));
            write(announcement.apply(new Manifest(run.id(), attempt, step, files.get(0), files.get(1), files.get(2))));
        }
    }

    private static final class Sampling extends Actor {
        Sampling(World world) {
            super(world, Role.SAMPLER);
        }

        @Override
        void think() {
            state.jobs().heldBy(id, state.runs()).stream().findFirst().ifPresent(job -> {
                later(() -> world.shards.add(job.id()));
                write(job.id().done(job.openAssignment().orElseThrow().getAttempt()));
            });
        }
    }
}
