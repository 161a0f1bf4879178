package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.datasets.DatasetReader;
import org.ravenstream.eventlog.datasets.DatasetRequests;
import org.ravenstream.eventlog.datasets.Datasets;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.eventlog.wire.RegistryClient;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.Heartbeat;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.SplitSeal;

/** The log's client and the registry, against a real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EventLogContract {
    private LogConfig config;
    private RegistryServer registry;

    private EventLog log;

    /** Returns the broker's address. */
    abstract String startBroker(Path directory, Ports ports) throws IOException;

    abstract void stopBroker();

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        Ports ports = Ports.ANY.orFree();
        config = new LogConfig(startBroker(directory, ports), ports.registryAddress(), "test");
        registry = new RegistryServer(config);
    }

    @AfterAll
    void stop() {
        registry.close();
        stopBroker();
    }

    @BeforeEach
    void connect() {
        log = EventLog.connect(config);
    }

    @AfterEach
    void disconnect() {
        log.close();
    }

    @Test
    void theBrokerHasTheTransactionVersionThatExactlyOnceNeeds() throws Exception {
        try (Admin admin = Admin.create(log.config().clientSettings(Map.of()))) {
            var features = admin.describeFeatures().featureMetadata().get().finalizedFeatures();

            assertThat(features.get("transaction.version").maxVersionLevel()).isEqualTo((short) 2);
        }
    }

    @Test
    void noTopicExpires() throws Exception {
        List<ConfigResource> topics = Topics.ALL.stream()
                .map(topic -> new ConfigResource(
                        ConfigResource.Type.TOPIC, log.config().nameOf(topic)))
                .toList();
        try (Admin admin = Admin.create(log.config().clientSettings(Map.of()))) {
            assertThat(admin.describeConfigs(topics).all().get().values())
                    .hasSameSizeAs(topics)
                    .allMatch(config -> config.get("retention.ms").value().equals("-1"));
        }
    }

    @Test
    void anEventIsAMagicByteASchemaIdAndAvro() throws IOException {
        byte[] bytes = log.codecs().encode(Topics.PROGRESS.message(new Progress("r", 1, 10L, 0.5, 0.1, 2.0)));
        Schema schema = client().find(ByteBuffer.wrap(bytes).getInt(1)).orElseThrow();

        GenericRecord event = new GenericDatumReader<GenericRecord>(schema)
                .read(null, DecoderFactory.get().binaryDecoder(bytes, 5, bytes.length - 5, null));
        assertThat(bytes[0]).isZero();
        assertThat(event.get("loss")).isEqualTo(0.5);
    }

    @Test
    void recordsThatCannotBeReadBecomeDeadLettersAndTheRestGoOn() {
        Heartbeat good = new Heartbeat("w", "trainer", "host", 1L, "cpu", "", List.of(), false, List.of());
        byte[] encoded = log.codecs().encode(Topics.WORKERS.message(good));
        try (var raw = new KafkaProducer<>(
                log.config().clientSettings(Map.of()), new StringSerializer(), new ByteArraySerializer())) {
            for (byte[] bad : List.of("junk".getBytes(UTF_8), new byte[] {0, 0, 0, 9, 9}, Arrays.copyOf(encoded, 8))) {
                log.await(raw.send(new ProducerRecord<>("test.workers", "key", bad)));
            }
        }
        log.publish(Topics.WORKERS, good);

        assertThat(readAll(Topics.WORKERS)).containsExactly(good);
        assertThat(readAll(Topics.DEAD_LETTERS))
                .extracting(DeadLetter::getReason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("wire format"),
                        reason -> assertThat(reason).contains("unknown schema id 2313"),
                        reason -> assertThat(reason).contains("not a Heartbeat"));
    }

    @Test
    void aSplitIsReadOnlyOnceSealedAndOnlyIfItMatchesItsSeal() {
        MatrixSpec spec = new MatrixSpec(0, 1, RuleSet.NONE, 1);
        DatasetEvent request = DatasetRequests.of(spec);
        Topic<DatasetMatrix> topic = Topics.matrices(request.getDataset());
        List<Matrix> matrices = spec.matrices(Split.TRAIN).toList();
        log.publish(Topics.DATASETS, request);
        log.cluster().create(List.of(topic));
        for (int index : IntStream.concat(IntStream.range(0, 40).map(i -> 39 - i), IntStream.of(5))
                .toArray()) {
            log.publish(topic, new DatasetMatrix("train", index, index, Matrix.pack(List.of(matrices.get(index)))));
        }
        StopSignal impatient = new StopSignal();
        impatient.raise();
        Dataset dataset = DatasetReader.open(log, request.getDataset(), impatient);
        assertThatThrownBy(() -> dataset.read(Split.TRAIN)).isInstanceOf(CancellationException.class);

        String digest = Hashing.sha256().hashBytes(Matrix.pack(matrices)).toString();
        log.publish(Topics.DATASETS, Datasets.sealed(request.getDataset(), new SplitSeal("train", 40, digest)));
        log.publish(topic, new DatasetMatrix("train", 0, 0, Matrix.pack(List.of(matrices.get(1)))));
        assertThatThrownBy(() -> dataset.read(Split.TRAIN))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("does not match its seal");

        log.publish(topic, new DatasetMatrix("train", 0, 0, Matrix.pack(List.of(matrices.get(0)))));
        List<Matrix> read = dataset.read(Split.TRAIN);
        assertThat(read).isEqualTo(matrices);
        assertThat(DatasetReader.open(log, request.getDataset(), impatient).read(Split.TRAIN))
                .as("a split that is in use is shared")
                .isSameAs(read);
    }

    @Test
    void theRegistryTakesOnlyFullyCompatibleSchemasAndKeepsThemOverARestart() throws IOException {
        Schema first = SchemaBuilder.record("R").fields().requiredInt("a").endRecord();
        Schema second = SchemaBuilder.record("R")
                .fields()
                .requiredInt("a")
                .optionalInt("b")
                .endRecord();
        Schema breaking = SchemaBuilder.record("R").fields().optionalInt("b").endRecord();
        int firstId = client().register("s", first);
        int secondId = client().register("s", second);
        assertThatThrownBy(() -> client().register("s", breaking)).hasMessageContaining("incompatible");

        registry.close();
        registry = new RegistryServer(config);

        assertThat(client().register("another", first)).isEqualTo(firstId).isNotEqualTo(secondId);
        assertThat(client().find(secondId)).contains(second);
    }

    @Test
    void twoRegistriesOnOneBrokerAgreeOnIds() throws IOException {
        LogConfig other = new LogConfig(config.bootstrap(), Ports.ANY.orFree().registryAddress(), "test");
        try (RegistryServer second = new RegistryServer(other)) {
            int fromFirst = client().register("a", Schema.create(Schema.Type.INT));
            int fromSecond = new RegistryClient(other).register("b", Schema.create(Schema.Type.LONG));

            assertThat(new RegistryClient(other).find(fromFirst)).contains(Schema.create(Schema.Type.INT));
            assertThat(client().find(fromSecond)).contains(Schema.create(Schema.Type.LONG));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/subjects, 200, known",
        "/subjects/known/versions, 200, [1]",
        "/subjects/known/versions/latest, 200, string",
        "/subjects/unknown/versions, 404, 40401",
        "/subjects/known/versions/2, 404, 40402",
        "/schemas/ids/999, 404, 40403",
        "/schemas/ids/1/versions, 200, subject",
        "/config/known, 200, FULL_TRANSITIVE",
        "/config/unknown, 404, 40408",
        "/associations/resources/x/y, 404, Not Found"
    })
    void theRegistryAnswersAsConfluentsDoes(String path, int status, String content) throws Exception {
        client().register("known", Schema.create(Schema.Type.STRING));

        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(config.registry().resolve(path)).build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains(content);
    }

    private <V extends SpecificRecord> List<V> readAll(Topic<V> topic) {
        List<V> events = new ArrayList<>();
        try (LogReader reader = log.reader("test")) {
            reader.on(topic, events::add);
            reader.catchUp();
        }
        return events;
    }

    private RegistryClient client() {
        return new RegistryClient(config);
    }
}
