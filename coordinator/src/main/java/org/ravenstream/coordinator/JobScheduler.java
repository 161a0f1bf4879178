package org.ravenstream.coordinator;

import com.google.common.collect.Streams;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Job;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.JobEvent;

/**
 * Decides which sampler does which job: a pure function of the log's state and the time. Jobs go out a few at a time,
 * runs in turn and newest checkpoint first, so live figures never queue behind a backlog.
 */
final class JobScheduler {
    /** Enough that a sampler never waits for the coordinator. */
    static final int JOBS_PER_SAMPLER = 2;

    private final LogState state;
    private final Instant now;
    private final List<JobEvent> decisions = new ArrayList<>();

    /** The pending jobs of each run that has any; the run whose turn is next comes first. */
    private final Deque<Queue> turns = new ArrayDeque<>();

    private record Queue(Run run, Deque<Job> jobs) {}

    private JobScheduler(LogState state, Instant now) {
        this.state = state;
        this.now = now;
    }

    static List<JobEvent> decide(LogState state, Instant now) {
        JobScheduler scheduler = new JobScheduler(state, now);
        state.runs().all().stream()
                .filter(run -> state.workers().areJobsWanted(run, now))
                .sorted(Comparator.comparingLong(state.jobs()::lastTurn))
                .forEach(scheduler::enqueue);
        state.workers().alive(Role.SAMPLER, now).forEach(scheduler::fill);
        return scheduler.decisions;
    }

    private void enqueue(Run run) {
        Deque<Job> pending = new ArrayDeque<>();
        for (Job job : run.jobs()
                .map(state.jobs()::get)
                .filter(job -> isPending(run, job))
                .toList()) {
            if (deaths(run, job) >= RunScheduler.MAX_DEATHS) {
                String reason = "its sampler died " + RunScheduler.MAX_DEATHS + " times in a row";
                decisions.add(job.id().failed(job.openAssignment().orElseThrow().getAttempt(), reason));
            } else {
                pending.add(job);
            }
        }
        if (!pending.isEmpty()) {
            turns.add(new Queue(run, pending));
        }
    }

    private boolean isPending(Run run, Job job) {
        boolean held = job.holder(state.runs().epoch())
                .filter(sampler -> state.workers().isAlive(sampler, now))
                .isPresent();
        return !job.isDone() && !held && job.failure(run).isEmpty() && hasItsData(run, job);
    }

    private boolean hasItsData(Run run, Job job) {
        return Task.splitFor(run.plan().recipe(job.id().recipe()).orElseThrow())
                .map(split ->
                        state.datasets().seal(run.request().getDataset(), split).isPresent())
                .orElse(true);
    }

    /** How many samplers in a row have died holding a pending job. */
    private int deaths(Run run, Job job) {
        return job.openAssignment()
                .filter(assignment -> assignment.getRound() == run.round())
                .map(assignment ->
                        assignment.getDeaths() + (state.workers().hasDied(assignment.getWorker(), now) ? 1 : 0))
                .orElse(0);
    }

    /**
     * A job can take a CPU hours that takes a GPU seconds. So while a GPU can do them, a CPU gets the jobs only of a run
     * that a CPU trains.
     */
    private boolean mayDraw(String sampler, Run run) {
        Workers workers = state.workers();
        boolean trainsOnCpu = run instanceof TrainedRun own
                && Streams.findLast(own.starts().stream())
                        .filter(start -> start.getDevice().equals(Workers.CPU))
                        .isPresent();
        return workers.suits(sampler, run, now)
                && (trainsOnCpu
                        || !workers.isOnCpu(sampler)
                        || workers.alive(Role.SAMPLER, now).stream()
                                .noneMatch(other -> !workers.isOnCpu(other) && workers.suits(other, run, now)));
    }

    /** A job that may have killed a sampler runs alone, so that only the guilty one gathers deaths. */
    private void fill(String sampler) {
        List<Job> held = state.jobs().heldBy(sampler, state.runs());
        boolean holdsSuspect =
                held.stream().anyMatch(job -> job.openAssignment().orElseThrow().getDeaths() > 0);
        for (int load = held.size(); load < JOBS_PER_SAMPLER && !holdsSuspect; load++) {
            Queue next = turns.stream()
                    .filter(queue -> mayDraw(sampler, queue.run()))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                return;
            }
            Job job = next.jobs().element();
            int deaths = deaths(next.run(), job);
            holdsSuspect = deaths > 0;
            if (holdsSuspect && load > 0) {
                return;
            }
            decisions.add(job.id()
                    .assigned(
                            job.attempts() + 1,
                            sampler,
                            state.runs().epoch(),
                            next.run().round(),
                            deaths));
            next.jobs().remove();
            turns.remove(next);
            if (!next.jobs().isEmpty()) {
                turns.add(next);
            }
        }
    }
}
