package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunChange;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/** A run that is trained elsewhere. It has no trainer and no planned end: its steps are those that have been brought in. */
public final class ImportedRun extends Run {
    /** The recipes with this solver are never drawn: their shards come from files. */
    public static final String SOLVER = "imported";

    /** The part of a step that is not a recipe's. */
    public static final String WEIGHTS = "weights";

    private final Map<String, String> digests = new HashMap<>();

    ImportedRun(String id, RunRequest request) {
        super(id, request);
    }

    public static boolean comesFromFiles(Recipe recipe) {
        return recipe.getSolver().equals(SOLVER);
    }

    @Override
    void apply(RunEvent event) {
        super.apply(event);
        if (event.getKind().equals(RunEvents.IMPORTED)) {
            add(RunEvents.changeIn(event), event.getManifest());
        } else if (event.getKind().equals(RunEvents.REWOUND)) {
            List<Long> steps = RunEvents.changeIn(event).getSteps();
            checkArgument(steps.size() == 1, "a curve is rewound to one step");
            if (event.getAttempt() > lastAttemptOnCurve()) {
                startCurve(event.getAttempt(), steps.get(0));
            }
        }
    }

    /** Of two imports of one part of a step, the first stands. */
    private void add(RunChange change, @Nullable Manifest weights) {
        List<SampleOrder> orders = change.getOrders();
        checkArgument(
                weights == null
                        ? orders.size() == 1 && orders.get(0).getSteps().size() == 1
                        : weights.getRun().equals(id()),
                "an import has neither this run's weights nor an order for one step");
        long step = weights == null ? orders.get(0).getSteps().get(0) : weights.getStep();
        String part = weights == null ? orders.get(0).getRecipe().getId() : WEIGHTS;
        if (digests.putIfAbsent(Topics.key(part, step), change.getText()) == null) {
            reach(step, weights);
            amendments().addImport(List.copyOf(reachedSteps()), orders);
        }
    }

    @Override
    public long savedStep() {
        return steps();
    }

    /** Those of all that has been brought in. */
    public Collection<String> digests() {
        return Collections.unmodifiableCollection(digests.values());
    }

    /** The digest of what a step has for a recipe's id, or for {@link #WEIGHTS}. */
    public Optional<String> digest(String part, long step) {
        return Optional.ofNullable(digests.get(Topics.key(part, step)));
    }
}
