package org.ravenstream.eventlog.datasets;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetRequest;
import org.ravenstream.schemas.events.SplitSeal;

/** The fold of the {@code datasets} topic: what is asked for, and which splits are whole. */
public final class Datasets {
    private static final int ID_LENGTH = 16;

    private final Map<String, DatasetRequest> requests = new LinkedHashMap<>();
    private final Map<String, SplitSeal> seals = new HashMap<>();

    public static DatasetEvent request(DatasetSpec spec) {
        DatasetRequest request = new DatasetRequest(
                Generator.VERSION, spec.seed(), spec.perRule(), spec.heldOut().ids(), spec.testPerRule());
        return new DatasetEvent(idOf(request), request, null);
    }

    public static DatasetSpec specOf(DatasetRequest request) {
        return new DatasetSpec(
                request.getSeed(), request.getPerRule(), RuleSet.ofIds(request.getHeldOut()), request.getTestPerRule());
    }

    private static String idOf(DatasetRequest request) {
        DatasetSpec spec = specOf(request);
        String content = Topics.key(
                request.getGeneratorVersion(), spec.seed(), spec.perRule(), spec.heldOut(), spec.testPerRule());
        return Hashing.sha256().hashString(content, UTF_8).toString().substring(0, ID_LENGTH);
    }

    public void apply(DatasetEvent event) {
        if (event.getRequested() != null) {
            checkArgument(idOf(event.getRequested()).equals(event.getDataset()), "the id is not the request's hash");
            requests.put(event.getDataset(), event.getRequested());
        }
        if (event.getSeal() != null) {
            seals.put(Topics.key(event.getDataset(), event.getSeal().getSplit()), event.getSeal());
        }
    }

    /** By id, oldest first. */
    public Map<String, DatasetRequest> requests() {
        return Collections.unmodifiableMap(requests);
    }

    public Optional<SplitSeal> seal(String dataset, Split split) {
        return Optional.ofNullable(seals.get(Topics.key(dataset, split.label())));
    }
}
