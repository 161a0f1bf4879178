package org.ravenstream.evaluators.streams;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.twin.MemoryLog;

/** An evaluator's real topology on Kafka's test driver, with a small dataset. */
final class Bench implements AutoCloseable {
    static final MatrixSpec SPEC = new MatrixSpec(0, 4, RuleSet.DEFAULT_HELD_OUT, 2);

    private final Codecs codecs = new MemoryLog().codecs();
    private final TopologyTestDriver driver;

    Bench(Evaluator evaluator, Executor preparing, Path directory) {
        this(evaluator, preparing, Runnable::run, directory);
    }

    Bench(Evaluator evaluator, Executor preparing, Executor scoring, Path directory) {
        Preparations preparations = new Preparations(evaluator, Generated::new, preparing);
        Properties settings = new Properties();
        settings.put(StreamsConfig.STATE_DIR_CONFIG, directory.toString());
        driver = new TopologyTestDriver(
                new EvaluatorTopology(evaluator, true, codecs, preparations, "deleted"::equals, scoring).build(),
                settings);
    }

    static ShardHeader header(Task task, long step, int shard, int shards, boolean freshNoise) {
        return new ShardHeader("run", "dataset", task.label(), task.label(), freshNoise, step, shard, shards, 1);
    }

    void sendSamples(long step, int shard, int shards, List<Matrix> matrices) {
        send(Topics.SAMPLES.message(
                new Samples(header(Task.GENERATE, step, shard, shards, false), Matrix.pack(matrices))));
    }

    void send(Message<?> message) {
        sendBytes(message.topic(), message.key(), codecs.encode(message));
    }

    void sendBytes(Topic<?> topic, String key, byte[] value) {
        driver.createInputTopic(codecs.nameOf(topic), new StringSerializer(), new ByteArraySerializer())
                .pipeInput(key, value);
    }

    int storedEntries() {
        return Stream.of(
                        EvaluatorTopology.countsStore(
                                Task.about(Domain.MATRICES).get(0)),
                        MeanProcessor.STORE)
                .mapToInt(name -> Stored.withPrefix(driver.<String, Metrics>getKeyValueStore(name), "run")
                        .size())
                .sum();
    }

    void passTime() {
        driver.advanceWallClockTime(Duration.ofSeconds(1));
    }

    /** The events written since the last call. */
    <V extends SpecificRecord> List<V> read(Topic<V> topic) {
        return driver.createOutputTopic(
                        codecs.nameOf(topic),
                        new StringDeserializer(),
                        codecs.of(topic).deserializer())
                .readValuesToList();
    }

    /** The newest record of the metrics written since the last read: a mean, or not. */
    Metrics newest(boolean mean) {
        return read(Topics.METRICS).stream()
                .filter(metrics -> (metrics.getMean() != null) == mean)
                .reduce((first, second) -> second)
                .orElseThrow();
    }

    static Figure figure(Metrics metrics, Metric metric) {
        return metrics.getFigures().stream()
                .filter(figure -> Metric.of(figure).equals(metric))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no figure " + metric));
    }

    static String counts(Metrics metrics, Metric metric) {
        return figure(metrics, metric).getCount() + "/"
                + figure(metrics, metric).getTotal();
    }

    @Override
    public void close() {
        driver.close();
    }

    private record Generated(String id) implements Dataset {
        @Override
        public MatrixSpec spec() {
            return SPEC;
        }

        @Override
        public List<Matrix> read(Split split) {
            return SPEC.matrices(split).toList();
        }
    }
}
