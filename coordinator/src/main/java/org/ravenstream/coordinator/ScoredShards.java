package org.ravenstream.coordinator;

import java.util.HashMap;
import java.util.Map;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;

/** How many shards the built-in evaluators' final figures count: the fold of {@code metrics} that thinning needs. */
final class ScoredShards {
    private final Map<String, Integer> byKey = new HashMap<>();

    void apply(Metrics metrics) {
        if (metrics.getMean() == null && BuiltIn.EVALUATORS.contains(metrics.getEvaluator())) {
            byKey.put(
                    Topics.key(metrics.getRun(), metrics.getRecipe(), metrics.getStep(), metrics.getEvaluator()),
                    metrics.getIsFinal() ? metrics.getShards() : 0);
        }
    }

    /** Whether all of them have counted a job's shard, so that none can still refuse it. */
    boolean has(Run run, JobId job) {
        String task = run.plan().recipe(job.recipe()).orElseThrow().getTask();
        return BuiltIn.evaluatorsOf(Task.domainOf(task)).stream()
                .allMatch(evaluator -> job.shard()
                        < byKey.getOrDefault(Topics.key(job.run(), job.recipe(), job.step(), evaluator), 0));
    }
}
