package org.ravenstream.runs.state;

import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.ShardHeader;

/** One shard of one recipe on one checkpoint. */
public record JobId(String run, String recipe, long step, int shard) {
    public static JobId of(ShardHeader header) {
        return new JobId(header.getRun(), header.getRecipe(), header.getStep(), header.getShard());
    }

    static JobId of(JobEvent event) {
        return new JobId(event.getRun(), event.getRecipe(), event.getStep(), event.getShard());
    }

    /** The key of its result. */
    public String key() {
        return Topics.key(run, recipe, step, shard);
    }

    public JobEvent assigned(int attempt, String sampler, int epoch, int round, int deaths) {
        return event(Job.ASSIGNED, attempt)
                .setWorker(sampler)
                .setEpoch(epoch)
                .setRound(round)
                .setDeaths(deaths)
                .build();
    }

    public JobEvent done(int attempt) {
        return event(Job.DONE, attempt).build();
    }

    public JobEvent failed(int attempt, String reason) {
        return event(Job.FAILED, attempt).setReason(reason).build();
    }

    /** An evaluator cannot use the shard that this attempt wrote. */
    public JobEvent refused(int attempt, String reason) {
        return event(Job.REFUSED, attempt).setReason(reason).build();
    }

    private JobEvent.Builder event(String kind, int attempt) {
        return JobEvent.newBuilder()
                .setRun(run)
                .setRecipe(recipe)
                .setStep(step)
                .setShard(shard)
                .setAttempt(attempt)
                .setKind(kind);
    }
}
