package org.ravenstream.runs.view;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.state.Job;
import org.ravenstream.runs.state.Jobs;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Recipe;

/**
 * How far a run's checkpoints have been scored.
 *
 * @param isOver whether every job has failed, or is done with its built-in figures and their means final
 */
public record Evaluation(int jobs, int openJobs, boolean isOver, Optional<String> failure) {
    static Evaluation of(Run run, Jobs jobs, Scorecards cards) {
        int open = 0;
        Optional<String> failure = Optional.empty();
        Set<String> spoiled = new HashSet<>();
        run.amendments().abandoned().forEach(job -> spoiled.add(Topics.key(job.recipe(), job.step())));
        List<Job> all = run.jobs().map(jobs::get).toList();
        for (Job job : all) {
            Optional<String> reason = job.failure(run);
            if (reason.isPresent()) {
                spoiled.add(Topics.key(job.id().recipe(), job.id().step()));
                failure = Optional.of(job.id().recipe() + " at step " + job.id().step() + ": " + reason.get());
            } else if (!job.isDone()) {
                open++;
            }
        }
        boolean isOver =
                open == 0 && run.plan().recipes().stream().allMatch(recipe -> isScored(run, recipe, spoiled, cards));
        return new Evaluation(all.size(), open, isOver, failure);
    }

    private static boolean isScored(Run run, Recipe recipe, Set<String> spoiled, Scorecards cards) {
        List<Long> steps = run.reachedSteps().descendingSet().stream()
                .filter(step -> run.plan().shards(recipe, step) > 0)
                .filter(step -> !spoiled.contains(Topics.key(recipe.getId(), step)))
                .toList();
        return BuiltIn.evaluatorsOf(Task.domainOf(recipe.getTask())).stream()
                .allMatch(evaluator -> steps.stream()
                                .allMatch(step -> counts(
                                        cards.at(recipe.getId(), evaluator, step),
                                        step,
                                        run.plan().shards(recipe, step)))
                        && (steps.isEmpty()
                                || !spoiled.isEmpty()
                                || isWhole(
                                        cards.mean(recipe.getId(), evaluator),
                                        steps,
                                        step -> run.plan().shards(recipe, step))));
    }

    /** Whether a mean has all the shards of its checkpoints, and reaches back far enough. The steps are the newest first. */
    private static boolean isWhole(Optional<Scorecard> mean, List<Long> steps, ToIntFunction<Long> shards) {
        long from = mean.map(card -> card.header().getMean().getFromStep()).orElse(0L);
        return steps.stream().limit(BuiltIn.MEAN_WINDOW).allMatch(step -> step == 0 || step >= from)
                && counts(
                        mean,
                        steps.get(0),
                        steps.stream()
                                .filter(step -> step >= from)
                                .mapToInt(shards)
                                .sum());
    }

    private static boolean counts(Optional<Scorecard> found, long step, int shards) {
        return found.filter(card ->
                        card.isFinal() && card.step() == step && card.header().getShards() == shards)
                .isPresent();
    }
}
