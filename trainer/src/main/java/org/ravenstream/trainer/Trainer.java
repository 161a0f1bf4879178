package org.ravenstream.trainer;

import com.google.common.util.concurrent.RateLimiter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.DeviceFullException;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunEvent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Trains the runs that the coordinator gives it, one at a time.
 *
 * @param scratch where it keeps a copy of eight-choice puzzles while it works on them
 */
public record Trainer(EventLog log, CheckpointStore store, Device device, Path scratch) implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Trainer.class);

    /** A look at the log after every step would slow a small model. */
    private static final int LOOKS_PER_SECOND = 4;

    @Override
    public void run(StopSignal stop) {
        try (Presence presence = new Presence(log, Role.TRAINER, device.name());
                LogReader reader = log.reader(Role.TRAINER.label())) {
            Runs runs = new Runs();
            Workers workers = new Workers();
            reader.on(Topics.RUNS, runs::apply);
            reader.onTimed(Topics.WORKERS, workers::apply);
            reader.catchUp();
            while (!stop.isRaised() && !LostDevices.contain(device)) {
                Optional<TrainedRun> assigned = runs.heldBy(presence.id());
                if (assigned.isEmpty()) {
                    reader.awaitNews(stop);
                    continue;
                }
                presence.setWork(assigned.get().name());
                reader.readThrough(log.publish(Topics.RUNS, train(assigned.get(), workers, reader, stop)));
                presence.setWork("");
            }
        }
    }

    /** Makes one attempt, and returns the event that ends it. */
    private RunEvent train(TrainedRun run, Workers workers, LogReader reader, StopSignal stop) {
        int number = run.attempt();
        RateLimiter looks = RateLimiter.create(LOOKS_PER_SECOND);
        try {
            boolean finished = new Attempt(log, store, run, device, scratch, stop).train(() -> {
                if (!looks.tryAcquire()) {
                    return stop.isRaised();
                }
                reader.poll(Duration.ZERO);
                // A run whose command has died gives way, after more patience than the coordinator has.
                return stop.isRaised()
                        || run.isPaused()
                        || !workers.isWanted(run, workers.now().minus(Workers.TIMEOUT));
            });
            return finished ? RunEvents.finished(run.id(), number) : RunEvents.released(run.id(), number);
        } catch (UnavailableException | KafkaException | CancellationException e) {
            throw e; // Not the run's fault: it is assigned again once the log is back.
        } catch (DeviceFullException e) {
            LOG.info("{} failed", run.name(), e);
            String cure = "; lower the setting batch from "
                    + run.request().getSettings().get(TrainingSettings.BATCH.key())
                    + (device.isCpu() ? "" : ", or set precision=bf16");
            return RunEvents.failed(run.id(), number, Reasons.of(e) + cure, 0);
        } catch (Throwable e) {
            LOG.info("{} failed", run.name(), e);
            return RunEvents.failed(run.id(), number, Reasons.of(e), 0);
        }
    }
}
