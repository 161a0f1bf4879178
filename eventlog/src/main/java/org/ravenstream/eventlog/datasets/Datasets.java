package org.ravenstream.eventlog.datasets;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetRequest;
import org.ravenstream.schemas.events.SplitSeal;

/** The fold of the {@code datasets} topic: what is asked for, and which splits are whole. */
public final class Datasets {
    private static final int ID_LENGTH = 16;

    private static final String REMOVED = "removed";
    private static final String PURGED = "purged";

    private final Map<String, Integer> awaitingPurge = new HashMap<>();
    private int removals;
    private final Map<String, DatasetRequest> requests = new LinkedHashMap<>();
    private final Map<String, SplitSeal> seals = new HashMap<>();

    public static DatasetEvent request(DatasetSpec spec) {
        DatasetRequest request = new DatasetRequest(
                Generator.VERSION,
                spec.seed(),
                spec.perRule(),
                spec.heldOut().ids(),
                spec.testPerRule(),
                spec.supplied()
                        .map(own -> new SplitSeal(Split.TRAIN.label(), own.count(), own.digest()))
                        .orElse(null));
        return new DatasetEvent(idOf(request), "requested", request, null);
    }

    public static DatasetEvent sealed(String dataset, SplitSeal seal) {
        return new DatasetEvent(dataset, "sealed", null, seal);
    }

    public static DatasetEvent removed(String dataset) {
        return new DatasetEvent(dataset, REMOVED, null, null);
    }

    public static DatasetEvent purged(String dataset) {
        return new DatasetEvent(dataset, PURGED, null, null);
    }

    /** The datasets as the log has them now. */
    public static Datasets read(EventLog log) {
        Datasets datasets = new Datasets();
        try (LogReader reader = log.viewer()) {
            reader.on(Topics.DATASETS, datasets::apply);
            reader.catchUp();
        }
        return datasets;
    }

    public static DatasetSpec specOf(DatasetRequest request) {
        return new DatasetSpec(
                request.getSeed(),
                request.getPerRule(),
                RuleSet.ofIds(request.getHeldOut()),
                request.getTestPerRule(),
                Optional.ofNullable(request.getSupplied()).map(own -> new Supplied(own.getCount(), own.getDigest())));
    }

    private static String idOf(DatasetRequest request) {
        DatasetSpec spec = specOf(request);
        String content = Topics.key(
                        request.getGeneratorVersion(), spec.seed(), spec.perRule(), spec.heldOut(), spec.testPerRule())
                + spec.supplied().map(own -> "/" + own).orElse("");
        return Hashing.sha256().hashString(content, UTF_8).toString().substring(0, ID_LENGTH);
    }

    public void apply(DatasetEvent event) {
        if (event.getKind().equals(REMOVED)) {
            requests.remove(event.getDataset());
            awaitingPurge.put(event.getDataset(), ++removals);
        } else if (event.getKind().equals(PURGED)) {
            awaitingPurge.remove(event.getDataset());
        }
        if (event.getKind().equals(REMOVED) || event.getKind().equals(PURGED)) {
            seals.keySet().removeIf(key -> key.startsWith(Topics.key(event.getDataset(), "")));
        }
        if (event.getRequested() != null) {
            checkArgument(idOf(event.getRequested()).equals(event.getDataset()), "the id is not the request's hash");
            requests.put(event.getDataset(), event.getRequested());
        }
        if (event.getSeal() != null) {
            seals.put(Topics.key(event.getDataset(), event.getSeal().getSplit()), event.getSeal());
        }
    }

    /** The removed datasets whose matrices are still there, each with a number that no other removal has. */
    public Map<String, Integer> awaitingPurge() {
        return Collections.unmodifiableMap(awaitingPurge);
    }

    /** By id, oldest first. */
    public Map<String, DatasetRequest> requests() {
        return Collections.unmodifiableMap(requests);
    }

    public Optional<SplitSeal> seal(String dataset, Split split) {
        return Optional.ofNullable(seals.get(Topics.key(dataset, split.label())));
    }
}
