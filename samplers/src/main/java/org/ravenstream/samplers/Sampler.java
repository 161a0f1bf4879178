package org.ravenstream.samplers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Place;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.DeviceFullException;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.Job;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Jobs;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.samplers.jobs.JobKind;
import org.ravenstream.samplers.jobs.OpenData;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Recipe;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does the jobs that the coordinator gives it: it writes a job's shard, and only then marks the job done.
 *
 * @param scratch where it keeps a copy of eight-choice puzzles while it works on them
 */
public record Sampler(EventLog log, CheckpointStore store, Device device, Path scratch) implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);

    @Override
    public void run(StopSignal stop) throws IOException {
        try (Presence presence = new Presence(log, Role.SAMPLER, device.name());
                LogReader reader = log.reader(Role.SAMPLER.label());
                OpenData data = new OpenData(log, scratch, stop);
                ShardMaker maker = new ShardMaker(data, store, device, stop)) {
            Runs runs = new Runs();
            Jobs jobs = new Jobs();
            reader.on(Topics.RUNS, runs::apply);
            reader.on(Topics.JOBS, jobs::apply);
            while (!stop.isRaised() && !LostDevices.contain(device)) {
                Optional<Job> next = jobs.heldBy(presence.id(), runs).stream().findFirst();
                if (next.isEmpty()) {
                    reader.awaitNews(stop);
                    continue;
                }
                JobId job = next.get().id();
                Run run = runs.withId(job.run()).orElseThrow();
                presence.setWork(run.name() + " at step " + job.step() + ", " + job.recipe());
                int attempt = next.get().openAssignment().orElseThrow().getAttempt();
                List<Message<?>> results = perform(maker, run, job, attempt);
                // A job can take minutes, and a run deleted meanwhile must get no new records.
                reader.poll(Duration.ZERO);
                if (!run.isDeleted()) {
                    Place last = null;
                    for (Message<?> result : results) {
                        last = log.await(log.send(result));
                    }
                    reader.readThrough(requireNonNull(last));
                }
                presence.setWork("");
            }
        }
    }

    /** Returns what to write, in order; the last is the job's outcome. */
    private static List<Message<?>> perform(ShardMaker maker, Run run, JobId job, int attempt) {
        try {
            return List.of(maker.make(run, job, attempt), Topics.JOBS.message(job.done(attempt)));
        } catch (UnavailableException | KafkaException | CancellationException e) {
            throw e; // Not the job's fault: it is assigned again.
        } catch (DeviceFullException e) {
            LOG.info("{} failed", job, e);
            // Whatever this job left on the device would count against the next.
            maker.close();
            return List.of(Topics.JOBS.message(job.failed(attempt, Reasons.of(e) + cureForMemory(run, job))));
        } catch (Throwable e) {
            LOG.info("{} failed", job, e);
            return List.of(Topics.JOBS.message(job.failed(attempt, Reasons.of(e))));
        }
    }

    private static String cureForMemory(Run run, JobId job) {
        Recipe recipe = run.plan().recipe(job.recipe()).orElseThrow();
        return "; " + JobKind.of(Task.labelled(recipe.getTask())).cureForMemory(recipe);
    }
}
