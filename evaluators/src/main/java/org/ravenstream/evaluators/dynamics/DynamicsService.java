package org.ravenstream.evaluators.dynamics;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.ravenstream.evaluators.streams.StreamsApplication;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;

/**
 * Reads {@code metrics} and {@code progress} as a Kafka Streams application of its own, and publishes {@code findings}.
 *
 * @param stateDirectory a cache, which is rebuilt from the log if it is deleted
 */
public record DynamicsService(KafkaLog log, Path stateDirectory) implements Service {
    /** It reads figures, and so serves runs on any puzzles. */
    public static final EvaluatorId ID = new EvaluatorId(BuiltIn.DYNAMICS, BuiltIn.DYNAMICS_VERSION, Domain.MATRICES);

    @Override
    public void run(StopSignal stop) throws IOException {
        try (LogReader reader = log.viewer()) {
            new StreamsApplication(log, ID.name(), ID.version(), stateDirectory)
                    .run(HistoryProcessor.topology(log.codecs(), new LiveRuns(reader)), reader, () -> true, stop);
        }
    }

    /** Written by the reader's thread, and read by the stream's. */
    private static final class LiveRuns implements HistoryProcessor.KnownRuns {
        private final Runs runs = new Runs();
        private final Datasets datasets = new Datasets();

        LiveRuns(LogReader reader) {
            reader.on(Topics.RUNS, this::applyToRuns);
            reader.on(Topics.DATASETS, this::applyToDatasets);
        }

        private static Function<Metric, Optional<String>> firstRecipes(JobPlan plan) {
            return metric -> plan.firstRecipe(metric).map(Recipe::getId);
        }

        private synchronized void applyToRuns(RunEvent event) {
            runs.apply(event);
        }

        private synchronized void applyToDatasets(DatasetEvent event) {
            datasets.apply(event);
        }

        @Override
        public synchronized Optional<StudiedRun> of(String id) {
            return runs.withId(id)
                    .flatMap(run -> datasets.spec(run.request().getDataset())
                            .map(dataset -> new StudiedRun(
                                    id,
                                    firstRecipes(run.plan()),
                                    dataset instanceof MatrixSpec matrices ? matrices.trained() : RuleSet.NONE)));
        }

        @Override
        public synchronized boolean isDeleted(String id) {
            return runs.deleted().stream().anyMatch(run -> run.id().equals(id));
        }
    }
}
