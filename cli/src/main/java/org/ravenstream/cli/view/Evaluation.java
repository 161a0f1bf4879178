package org.ravenstream.cli.view;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.builtin.BuiltInEvaluators;
import org.ravenstream.eventlog.state.Job;
import org.ravenstream.eventlog.state.Jobs;
import org.ravenstream.eventlog.state.Results;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Recipe;

/**
 * How far a run's checkpoints have been scored.
 *
 * @param isOver whether every job has failed, or is done with its built-in figures and their means final
 */
record Evaluation(int openJobs, boolean isOver, Optional<String> failure) {
    static Evaluation of(Run run, Jobs jobs, Results results) {
        int open = 0;
        Optional<String> failure = Optional.empty();
        Set<String> spoiled = new HashSet<>();
        for (Job job : run.jobs().map(jobs::get).toList()) {
            Optional<String> reason = job.failure(run);
            if (reason.isPresent()) {
                spoiled.add(Topics.key(job.id().recipe(), job.id().step()));
                failure = Optional.of(job.id().recipe() + " at step " + job.id().step() + ": " + reason.get());
            } else if (!job.isDone()) {
                open++;
            }
        }
        Set<String> published = results.metrics(run).stream()
                .filter(Metrics::getIsFinal)
                .map(metrics -> key(
                        metrics.getEvaluator(),
                        metrics.getRecipe(),
                        metrics.getStep(),
                        metrics.getShards(),
                        metrics.getMean() != null))
                .collect(Collectors.toSet());
        return new Evaluation(open, open == 0 && published.containsAll(expected(run, spoiled)), failure);
    }

    private static List<String> expected(Run run, Set<String> spoiled) {
        List<String> expected = new ArrayList<>();
        for (Recipe recipe : run.plan().recipes()) {
            List<Long> steps = run.checkpoints().descendingKeySet().stream()
                    .filter(step -> run.plan().shards(recipe, step) > 0)
                    .filter(step -> !spoiled.contains(Topics.key(recipe.getId(), step)))
                    .toList();
            int shardsInMean = steps.stream()
                    .limit(Evaluator.MEAN_WINDOW)
                    .mapToInt(step -> run.plan().shards(recipe, step))
                    .sum();
            for (String evaluator : BuiltInEvaluators.NAMES) {
                steps.forEach(step -> expected.add(
                        key(evaluator, recipe.getId(), step, run.plan().shards(recipe, step), false)));
                if (!steps.isEmpty() && spoiled.isEmpty()) {
                    expected.add(key(evaluator, recipe.getId(), steps.get(0), shardsInMean, true));
                }
            }
        }
        return expected;
    }

    private static String key(String evaluator, String recipe, long step, int shards, boolean mean) {
        return Topics.key(evaluator, recipe, step, shards, mean);
    }
}
