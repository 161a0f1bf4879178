package org.ravenstream.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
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
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.eventlog.kafka.RegistryClient;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.Progress;

/** What a real broker and the registry must do besides. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrokerContract extends EventLogContract {
    private LogConfig config;
    private RegistryServer registry;

    private KafkaLog log;

    /** Returns the broker's address. */
    abstract String startBroker(Path directory, Ports ports) throws IOException;

    abstract void stopBroker();

    @Override
    EventLog log() {
        return log;
    }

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
        log = KafkaLog.connect(config);
    }

    @AfterEach
    void disconnect() {
        log.close();
    }

    @Test
    void catchingUpDoesNotWaitForAnOpenTransaction() throws Exception {
        Topic<DatasetMatrix> topic = created("undecided");
        Partition partition = log.publish(topic, matrix("train", 0)).partition();

        try (Cursor cursor = log.cursor(Cursor.Use.READING);
                var producer = new KafkaProducer<>(
                        config.clientSettings(Map.of("transactional.id", "undecided")),
                        new StringSerializer(),
                        new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(partition.topic(), partition.number(), "key", "value"))
                    .get();
            cursor.add(partition);

            assertThat(cursor.ends()).containsEntry(partition, 1L);
            producer.abortTransaction();
        }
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
        "/config/known?defaultToGlobal=true, 200, FULL_TRANSITIVE",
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

    private RegistryClient client() {
        return new RegistryClient(config);
    }
}
