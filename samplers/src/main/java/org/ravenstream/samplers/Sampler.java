package org.ravenstream.samplers;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.service.Presence;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.service.Service;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.eventlog.state.Job;
import org.ravenstream.eventlog.state.JobId;
import org.ravenstream.eventlog.state.Jobs;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.Runs;
import org.ravenstream.eventlog.store.CheckpointStore;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.JobEvent;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does the jobs that the coordinator gives it: it writes a job's shard, and only then marks the job done. */
public final class Sampler implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);

    private final EventLog log;
    private final CheckpointStore store;

    public Sampler(EventLog log, CheckpointStore store) {
        this.log = log;
        this.store = store;
    }

    @Override
    public void run(StopSignal stop) {
        try (Presence presence = new Presence(log, Role.SAMPLER);
                LogReader reader = log.reader(Role.SAMPLER.label());
                ShardMaker maker = new ShardMaker(log, store, stop)) {
            Runs runs = new Runs();
            Jobs jobs = new Jobs();
            reader.on(Topics.RUNS, runs::apply);
            reader.on(Topics.JOBS, jobs::apply);
            while (!stop.isRaised()) {
                // Topics are read independently, so a job can be seen before its checkpoint.
                Optional<Job> next = jobs.heldBy(presence.id()).stream()
                        .filter(job -> runs.withId(job.id().run())
                                .filter(run ->
                                        run.checkpoints().containsKey(job.id().step()))
                                .isPresent())
                        .findFirst();
                if (next.isEmpty()) {
                    reader.poll(Duration.ofMillis(200));
                    continue;
                }
                JobId job = next.get().id();
                Run run = runs.withId(job.run()).orElseThrow();
                presence.setWork(run.name() + " at step " + job.step() + ", " + job.recipe());
                int attempt = next.get().openAssignment().orElseThrow().getAttempt();
                reader.readThrough(log.publish(Topics.JOBS, perform(maker, run, job, attempt)));
                presence.setWork("");
            }
        }
    }

    private JobEvent perform(ShardMaker maker, Run run, JobId job, int attempt) {
        try {
            log.await(log.send(maker.make(run, job, attempt)));
            return job.done(attempt);
        } catch (UnavailableException | KafkaException | CancellationException e) {
            throw e; // Not the job's fault: it is assigned again.
        } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
            LOG.info("{} failed", job, e);
            return job.failed(attempt, Reasons.of(e));
        }
    }
}
