package org.ravenstream.producers;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.datasets.Datasets;
import org.ravenstream.eventlog.datasets.SplitWriter;
import org.ravenstream.eventlog.service.Presence;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.service.Service;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.eventlog.state.JobPlan;
import org.ravenstream.eventlog.state.LogState;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.events.DatasetRequest;

/** Streams each requested dataset into the log, and seals its splits. Matrices are pure, so repeating is harmless. */
public final class Producer implements Service {
    /** In the order that they are needed. Any other split is made only once a recipe reads it. */
    private static final List<Split> ALWAYS_MADE = List.of(Split.TRAIN, Split.TEST, Split.CONTROL);

    private final EventLog log;

    public Producer(EventLog log) {
        this.log = log;
    }

    @Override
    public void run(StopSignal stop) {
        try (Presence presence = new Presence(log, Role.PRODUCER);
                LogReader reader = log.follower(Role.PRODUCER.label())) {
            LogState state = LogState.following(reader);
            reader.catchUp();
            while (!stop.isRaised()) {
                for (String dataset : wantedDatasets(state)) {
                    BooleanSupplier stillWanted = () -> {
                        reader.poll(Duration.ZERO);
                        return !stop.isRaised() && wantedDatasets(state).contains(dataset);
                    };
                    for (Split split : wantedSplits(state, dataset)) {
                        DatasetRequest request = state.datasets().requests().get(dataset);
                        if (request != null
                                && Datasets.specOf(request).isGenerated(split)
                                && state.datasets().seal(dataset, split).isEmpty()) {
                            presence.setWork(split.label() + " split of " + dataset);
                            produce(dataset, Datasets.specOf(request), split, stillWanted)
                                    .ifPresent(reader::readThrough);
                            presence.setWork("");
                        }
                    }
                }
                reader.poll(Duration.ofMillis(200));
            }
        }
    }

    /** A large dataset that its user gave up on must not hold up the others. */
    private static List<String> wantedDatasets(LogState state) {
        return state.runs().all().stream()
                .filter(run ->
                        state.workers().areJobsWanted(run, state.workers().now()))
                .map(run -> run.request().getDataset())
                .distinct()
                .filter(dataset -> !state.datasets().awaitingPurge().containsKey(dataset))
                .filter(dataset -> {
                    DatasetRequest request = state.datasets().requests().get(dataset);
                    return request != null && request.getGeneratorVersion() == Generator.VERSION;
                })
                .toList();
    }

    private static List<Split> wantedSplits(LogState state, String dataset) {
        Stream<Split> read = state.runs().all().stream()
                .filter(run -> run.request().getDataset().equals(dataset))
                .flatMap(run -> run.plan().recipes().stream())
                .flatMap(recipe -> JobPlan.splitFor(recipe).stream());
        return Stream.concat(ALWAYS_MADE.stream(), read).distinct().toList();
    }

    /** Returns where the seal was written, unless the split was given up. */
    private Optional<RecordMetadata> produce(
            String dataset, DatasetSpec spec, Split split, BooleanSupplier stillWanted) {
        return new SplitWriter(log, dataset, split)
                .write(
                        spec.size(split),
                        index -> new SplitWriter.Labelled(
                                spec.matrixAt(split, index),
                                spec.ruleAt(split, index).id()),
                        stillWanted);
    }
}
