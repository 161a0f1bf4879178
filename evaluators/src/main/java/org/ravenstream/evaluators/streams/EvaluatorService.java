package org.ravenstream.evaluators.streams;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Topics;

/**
 * Runs an evaluator as an exactly-once Kafka Streams application with a consumer group of its own.
 *
 * @param required whether a shard that the evaluator cannot use fails its job
 * @param stateDirectory a cache, which is rebuilt from the log if it is deleted
 */
public record EvaluatorService(KafkaLog log, Evaluator evaluator, boolean required, Path stateDirectory)
        implements Service {

    @Override
    public void run(StopSignal stop) throws IOException {
        Set<String> deleted = ConcurrentHashMap.newKeySet();
        ThreadFactory daemons = new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat(evaluator.name() + "-%d")
                .build();
        ExecutorService preparing = Executors.newCachedThreadPool(daemons);
        // Our own evaluators are quick. Anybody else's might hang, and so gets a thread of its own.
        ExecutorService scoring =
                required ? MoreExecutors.newDirectExecutorService() : Executors.newSingleThreadExecutor(daemons);
        Preparations preparations = new Preparations(evaluator, id -> DatasetReader.open(log, id, stop), preparing);
        try (LogReader reader = log.viewer()) {
            reader.on(Topics.RUNS, event -> {
                if (RunEvents.isDeletion(event)) {
                    deleted.add(event.getRun());
                }
            });
            Datasets datasets = new Datasets();
            reader.on(Topics.DATASETS, datasets::apply);
            reader.catchUp();
            datasets.removed().forEach(preparations::forget);
            reader.on(Topics.DATASETS, event -> {
                if (datasets.removed().contains(event.getDataset())) {
                    preparations.forget(event.getDataset());
                }
            });
            // An application costs seconds to start and some CPU when idle, so it waits until there may be work for it.
            BooleanSupplier isNeeded = () -> datasets.requests().keySet().stream()
                    .flatMap(id -> datasets.spec(id).stream())
                    .anyMatch(spec -> spec.domain() == evaluator.domain());
            new StreamsApplication(log, evaluator.name(), evaluator.version(), stateDirectory)
                    .run(
                            new EvaluatorTopology(
                                            evaluator, required, log.codecs(), preparations, deleted::contains, scoring)
                                    .build(),
                            reader,
                            isNeeded,
                            stop);
        } finally {
            preparing.shutdown();
            scoring.shutdownNow();
        }
    }
}
