package org.ravenstream.runs.datasets;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.SplitSeal;

/** The fold of the {@code datasets} topic: what is asked for, and which splits are whole. */
public final class Datasets {
    private static final String REMOVED = "removed";
    private static final String PURGED = "purged";

    private final Map<String, Integer> awaitingPurge = new HashMap<>();
    private final Set<String> removed = new HashSet<>();
    private int removals;
    private final Map<String, DatasetEvent> requests = new LinkedHashMap<>();
    private final Map<String, SplitSeal> seals = new HashMap<>();

    public static DatasetEvent sealed(String dataset, SplitSeal seal) {
        return event(dataset, "sealed").setSeal(seal).build();
    }

    public static DatasetEvent removed(String dataset) {
        return event(dataset, REMOVED).build();
    }

    public static DatasetEvent purged(String dataset) {
        return event(dataset, PURGED).build();
    }

    private static DatasetEvent.Builder event(String dataset, String kind) {
        return DatasetEvent.newBuilder().setDataset(dataset).setKind(kind);
    }

    /** The datasets as the log has them now. */
    public static Datasets read(EventLog log) {
        Datasets datasets = new Datasets();
        log.read(Topics.DATASETS, datasets::apply);
        return datasets;
    }

    /** Once {@code stop} is raised, this throws {@link CancellationException}. */
    static SplitSeal awaitSeal(EventLog log, String dataset, Split split, StopSignal stop) {
        Datasets datasets = new Datasets();
        try (LogReader reader = log.viewer()) {
            reader.on(Topics.DATASETS, datasets::apply);
            reader.catchUp();
            while (datasets.seal(dataset, split).isEmpty()) {
                stop.throwIfRaised();
                reader.awaitNews(stop);
            }
        }
        return datasets.seal(dataset, split).orElseThrow();
    }

    static IllegalStateException brokenSeal(String dataset, Split split) {
        return new IllegalStateException("the " + split.label() + " split of dataset " + dataset
                + " does not match its seal; delete its runs, then it with raven delete --dataset");
    }

    public void apply(DatasetEvent event) {
        if (event.getKind().equals(REMOVED)) {
            checkArgument(event.getDataset().matches("\\w+"), "'%s' is not a dataset's id", event.getDataset());
            removed.add(event.getDataset());
            requests.remove(event.getDataset());
            awaitingPurge.put(event.getDataset(), ++removals);
        } else if (event.getKind().equals(PURGED)) {
            awaitingPurge.remove(event.getDataset());
        }
        if (event.getKind().equals(REMOVED) || event.getKind().equals(PURGED)) {
            seals.keySet().removeIf(key -> key.startsWith(Topics.key(event.getDataset(), "")));
        }
        if (DatasetRequests.isRequest(event)) {
            checkArgument(DatasetRequests.hashOf(event).equals(event.getDataset()), "the id is not the request's hash");
            // This refuses a request that describes no dataset.
            DatasetRequests.specOf(event, split -> 0);
            requests.remove(event.getDataset());
            requests.put(event.getDataset(), event);
        }
        if (event.getSeal() != null) {
            seals.put(Topics.key(event.getDataset(), event.getSeal().getSplit()), event.getSeal());
        }
    }

    /** The removed datasets whose records are still there, each with a number that no other removal has. */
    public Map<String, Integer> awaitingPurge() {
        return Collections.unmodifiableMap(awaitingPurge);
    }

    /** The datasets that were removed, and have not been asked for again. */
    public Set<String> removed() {
        return Sets.difference(removed, requests.keySet());
    }

    /** By id, the most recently asked for last. */
    public Map<String, DatasetEvent> requests() {
        return Collections.unmodifiableMap(requests);
    }

    public Optional<DatasetSpec> spec(String dataset) {
        return Optional.ofNullable(requests.get(dataset))
                .map(request -> DatasetRequests.specOf(
                        request,
                        split -> seal(dataset, split).map(SplitSeal::getCount).orElse(0)));
    }

    /** Empty if the dataset is of another kind. */
    public <S extends DatasetSpec> Optional<S> spec(String dataset, Class<S> kind) {
        return spec(dataset).filter(kind::isInstance).map(kind::cast);
    }

    /** The imported datasets that are whole, by name. */
    public Map<String, ImportedSpec> imported() {
        Map<String, ImportedSpec> byName = new TreeMap<>();
        requests.forEach((id, request) -> spec(id, ImportedSpec.class)
                .filter(unused -> seal(id, Split.TRAIN).isPresent())
                .ifPresent(spec -> byName.put(request.getImported().getName(), spec)));
        return byName;
    }

    public Optional<SplitSeal> seal(String dataset, Split split) {
        return Optional.ofNullable(seals.get(Topics.key(dataset, split.label())));
    }
}
