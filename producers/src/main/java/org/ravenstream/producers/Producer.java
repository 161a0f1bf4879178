package org.ravenstream.producers;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Place;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.PuzzleEvents;
import org.ravenstream.runs.datasets.PuzzleWriter;
import org.ravenstream.runs.datasets.SplitWriter;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.DatasetEvent;

/** Streams each requested dataset into the log, and seals its splits. Generators are pure, so repeating is harmless. */
public final class Producer implements Service {
    private static final int MATRICES_BETWEEN_ASKING = 20_000;
    private static final int PUZZLES_BETWEEN_ASKING = 2000;

    private final EventLog log;

    public Producer(EventLog log) {
        this.log = log;
    }

    @Override
    public void run(StopSignal stop) {
        try (Presence presence = new Presence(log, Role.PRODUCER);
                LogReader reader = log.reader(Role.PRODUCER.label())) {
            LogState state = LogState.following(reader);
            reader.catchUp();
            while (!stop.isRaised()) {
                for (String dataset : wantedDatasets(state)) {
                    BooleanSupplier stillWanted = () -> {
                        reader.poll(Duration.ZERO);
                        return !stop.isRaised() && wantedDatasets(state).contains(dataset);
                    };
                    for (Split split : wantedSplits(state, dataset)) {
                        Optional<DatasetSpec> spec =
                                state.datasets().spec(dataset).filter(known -> known.isGenerated(split));
                        if (spec.isPresent()
                                && state.datasets().seal(dataset, split).isEmpty()) {
                            presence.setWork(split.label() + " split of " + dataset);
                            produce(dataset, spec.get(), split, stillWanted).ifPresent(reader::readThrough);
                            presence.setWork("");
                        }
                    }
                }
                reader.awaitNews(stop);
            }
        }
    }

    /** A large dataset that its user gave up on must not hold up the others. */
    private static List<String> wantedDatasets(LogState state) {
        Stream<Run> wanted = state.runs().all().stream()
                .filter(run ->
                        state.workers().areJobsWanted(run, state.workers().now()));
        // Evaluators go through the shards of merged runs too, and would wait for their datasets for ever.
        Stream<Run> merged =
                state.runs().all().stream().filter(run -> run.merged().followsSource());
        return Stream.concat(wanted, merged)
                .map(run -> run.request().getDataset())
                .distinct()
                .filter(dataset -> !state.datasets().awaitingPurge().containsKey(dataset))
                .filter(dataset -> {
                    DatasetEvent request = state.datasets().requests().get(dataset);
                    return request != null && DatasetRequests.hasItsGenerator(request);
                })
                .toList();
    }

    /** An unusual split is made only once a recipe reads it. */
    private static List<Split> wantedSplits(LogState state, String dataset) {
        Stream<Split> read = state.runs().all().stream()
                .filter(run -> run.request().getDataset().equals(dataset))
                .flatMap(run -> run.plan().recipes().stream())
                .flatMap(recipe -> Task.splitFor(recipe).stream());
        return Stream.concat(state.datasets().spec(dataset).stream().flatMap(spec -> spec.usualSplits().stream()), read)
                .distinct()
                .toList();
    }

    /** Returns where the seal was written, unless the split was given up. */
    private Optional<Place> produce(String dataset, DatasetSpec spec, Split split, BooleanSupplier stillWanted) {
        if (spec instanceof IRavenSpec puzzles) {
            PuzzleWriter writer = new PuzzleWriter(log, dataset, split);
            IntConsumer add = index -> writer.add(PuzzleEvents.of(split, index, puzzles.puzzleAt(split, index)));
            return fill(spec.size(split), PUZZLES_BETWEEN_ASKING, add, stillWanted)
                    ? Optional.of(writer.seal())
                    : Optional.empty();
        }
        MatrixSpec matrices = (MatrixSpec) spec;
        SplitWriter writer = new SplitWriter(log, dataset, split);
        IntConsumer add = index -> writer.add(
                matrices.matrixAt(split, index), matrices.ruleAt(split, index).id());
        return fill(spec.size(split), MATRICES_BETWEEN_ASKING, add, stillWanted)
                ? Optional.of(writer.seal())
                : Optional.empty();
    }

    /** Returns whether every index was added. */
    private static boolean fill(int size, int betweenAsking, IntConsumer add, BooleanSupplier stillWanted) {
        for (int index = 0; index < size; index++) {
            if (index % betweenAsking == 0 && !stillWanted.getAsBoolean()) {
                return false;
            }
            add.accept(index);
        }
        return true;
    }
}
