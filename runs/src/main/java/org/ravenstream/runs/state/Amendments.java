package org.ravenstream.runs.state;

import com.google.common.collect.Iterables;
import com.google.common.collect.Ordering;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunChange;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/** A run's request as later events have changed it. */
public final class Amendments {
    private final String run;
    private final RunRequest first;
    private final Set<Long> thinned = new HashSet<>();
    private final Set<Integer> placesOfReplays = new HashSet<>();

    /** For each step that an order lost, the job that would have been its last. */
    private final Set<JobId> withdrawn = new HashSet<>();

    private RunRequest request;
    private JobPlan plan;
    private String note = "";

    Amendments(String run, RunRequest request) {
        this.run = run;
        this.request = request;
        first = request;
        plan = new JobPlan(run, request);
    }

    void rename(String name) {
        change(RunRequest.newBuilder(request).setName(name), List.of());
    }

    void note(String text) {
        note = text;
    }

    void replay(List<SampleOrder> orders) {
        int earlier = request.getOrders().size();
        change(RunRequest.newBuilder(request), orders);
        IntStream.range(earlier, request.getOrders().size()).forEach(placesOfReplays::add);
    }

    /** An order that loses all its steps keeps its place, since thinning counts the orders. */
    void withdraw(List<SampleOrder> lost) {
        List<SampleOrder> orders = new ArrayList<>(request.getOrders());
        for (SampleOrder loss : lost) {
            Recipe recipe = loss.getRecipe();
            for (int place : placesOfReplays) {
                SampleOrder order = orders.get(place);
                if (order.getRecipe().equals(recipe) && order.getCount() == loss.getCount()) {
                    orders.set(place, without(order, loss.getSteps()));
                    loss.getSteps()
                            .forEach(step -> withdrawn.add(new JobId(
                                    run, recipe.getId(), step, (loss.getCount() - 1) / recipe.getShardSize())));
                }
            }
        }
        change(RunRequest.newBuilder(request).setOrders(orders), List.of());
    }

    /** Says whether the run has further to go now. */
    boolean extend(RunChange change) {
        List<Long> all = Stream.concat(request.getCheckpointSteps().stream(), change.getSteps().stream())
                .toList();
        if (change.getSteps().isEmpty() || !Ordering.natural().isStrictlyOrdered(all)) {
            return false;
        }
        Map<String, String> settings = new TreeMap<>(request.getSettings());
        settings.putAll(change.getSettings());
        change(RunRequest.newBuilder(request).setCheckpointSteps(all).setSettings(settings), change.getOrders());
        return true;
    }

    /** An order joins an earlier one for as many, so that a long history stays a few orders. */
    void addImport(List<Long> allSteps, List<SampleOrder> further) {
        RunRequest.Builder changed = RunRequest.newBuilder(request).setCheckpointSteps(allSteps);
        List<SampleOrder> orders = new ArrayList<>(changed.getOrders());
        for (SampleOrder order : further) {
            int place = Iterables.indexOf(
                    orders,
                    earlier -> earlier.getRecipe().equals(order.getRecipe()) && earlier.getCount() == order.getCount());
            if (place < 0) {
                orders.add(order);
            } else {
                SampleOrder earlier = orders.get(place);
                List<Long> steps = Stream.concat(earlier.getSteps().stream(), order.getSteps().stream())
                        .toList();
                orders.set(
                        place, SampleOrder.newBuilder(earlier).setSteps(steps).build());
            }
        }
        change(changed.setOrders(orders), List.of());
    }

    void thin(RunChange change) {
        if (change.getOrdersSeen() == request.getOrders().size()) {
            thinned.addAll(change.getSteps());
        }
    }

    /** No further order may reach a checkpoint whose files are gone. */
    private void change(RunRequest.Builder changed, List<SampleOrder> further) {
        RunRequest amended = changed.setOrders(Stream.concat(
                                changed.getOrders().stream(), further.stream().map(order -> without(order, thinned)))
                        .toList())
                .build();
        plan = new JobPlan(run, amended);
        request = amended;
    }

    private static SampleOrder without(SampleOrder order, Collection<Long> steps) {
        return new SampleOrder(
                order.getRecipe(),
                0,
                order.getSteps().stream().filter(step -> !steps.contains(step)).toList(),
                order.getCount());
    }

    RunRequest request() {
        return request;
    }

    JobPlan plan() {
        return plan;
    }

    public boolean isThinned(long step) {
        return thinned.contains(step);
    }

    public RunRequest firstRequest() {
        return first;
    }

    public String note() {
        return note;
    }

    /** The orders that replays have added. */
    public List<SampleOrder> replays() {
        return placesOfReplays.stream().sorted().map(request.getOrders()::get).toList();
    }

    /** Withdrawn jobs that nothing has asked for again. Their checkpoints' figures may never become final. */
    public Stream<JobId> abandoned() {
        return withdrawn.stream()
                .filter(job -> plan.recipe(job.recipe())
                        .filter(recipe -> job.shard() >= plan.shards(recipe, job.step()))
                        .isPresent());
    }
}
