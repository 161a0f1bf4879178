package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.Place;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.Heartbeat;

/** What every log must do: a real broker, and the twin that stands in for one in other tests. */
abstract class EventLogContract {
    abstract EventLog log();

    @Test
    void recordsThatCannotBeReadBecomeDeadLettersAndTheRestGoOn() {
        Heartbeat good = new Heartbeat("w", "trainer", "host", 1L, "cpu", "", List.of(), false, List.of());
        byte[] encoded = log().codecs().encode(Topics.WORKERS.message(good));
        for (byte[] bad : List.of("junk".getBytes(UTF_8), new byte[] {0, 0, 0, 9, 9}, Arrays.copyOf(encoded, 8))) {
            log().await(log().write(Topics.WORKERS, 0, "key", bad));
        }
        log().publish(Topics.WORKERS, good);

        assertThat(readAll(Topics.WORKERS)).containsExactly(good);
        assertThat(readAll(Topics.DEAD_LETTERS))
                .extracting(DeadLetter::getReason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("wire format"),
                        reason -> assertThat(reason).contains("unknown schema id 2313"),
                        reason -> assertThat(reason).contains("not a Heartbeat"));
    }

    private <V extends SpecificRecord> List<V> readAll(Topic<V> topic) {
        List<V> events = new ArrayList<>();
        try (LogReader reader = log().reader("test")) {
            reader.on(topic, events::add);
            reader.catchUp();
        }
        return events;
    }

    @Test
    void aPartitionKeepsItsOrderAndAReaderGoesOnFromWhereItIs() {
        Topic<DatasetMatrix> topic = created("ordered");
        List<Integer> seen = new ArrayList<>();
        IntStream.range(0, 3).forEach(index -> log().publish(topic, matrix("train", index)));
        log().publish(topic, matrix("test", 9));

        try (LogReader reader = log().viewer()) {
            reader.onPartition(topic, Topics.partitionOfMatrices("train"), event -> seen.add(event.getIndex()));
            reader.catchUp();
            assertThat(seen).containsExactly(0, 1, 2);
            assertThat(reader.poll(Duration.ZERO)).isFalse();

            Place last = log().publish(topic, matrix("train", 3));
            reader.readThrough(last);
            assertThat(seen).containsExactly(0, 1, 2, 3);
            assertThat(last).isEqualTo(new Place(log().partition(topic, Topics.partitionOfMatrices("train")), 3));
        }
    }

    @Test
    void wakingEndsAPollAndSpoilsNoOtherRequest() {
        Topic<DatasetMatrix> topic = created("woken");
        Partition partition = log().partition(topic, Topics.partitionOfMatrices("train"));
        Duration forEver = Duration.ofDays(1);

        try (Cursor cursor = log().cursor(Cursor.Use.READING)) {
            cursor.add(partition);
            cursor.wake();
            assertThat(cursor.position(partition)).isZero();

            cursor.wake();
            assertThat(cursor.poll(forEver)).isEmpty();

            log().publish(topic, matrix("train", 0));
            assertThat(cursor.poll(forEver)).hasSize(1);
        }
    }

    @Test
    void aTombstoneReachesOnlyThoseWhoReadRecordsAsTheyAre() {
        Topic<DatasetMatrix> topic = created("erased");
        log().await(log().erase(topic, 0, "gone"));
        List<LogRecord> records = new ArrayList<>();

        try (LogReader reader = log().viewer()) {
            reader.onRecord(topic, records::add);
            reader.catchUp();
        }

        assertThat(records)
                .singleElement()
                .extracting(LogRecord::key, LogRecord::value)
                .containsExactly("gone", null);
        assertThat(readAll(topic)).isEmpty();
    }

    @Test
    void aCursorSeeksByOffsetAndByTheTimeThatTheLogStamped() {
        Topic<DatasetMatrix> topic = created("sought");
        Partition partition = log().publish(topic, matrix("train", 0)).partition();
        Instant between = Instant.now().plusMillis(5).truncatedTo(ChronoUnit.MILLIS);
        await().until(() -> Instant.now().isAfter(between));
        log().publish(topic, matrix("train", 1));
        Duration patience = Duration.ofSeconds(30);

        try (Cursor cursor = log().cursor(Cursor.Use.SEEKING)) {
            cursor.add(partition);
            assertThat(cursor.ends()).isEqualTo(Map.of(partition, 2L));
            assertThat(cursor.offsetAt(partition, between, patience)).isEqualTo(1);
            assertThat(cursor.offsetAt(partition, between.plusSeconds(3600), patience))
                    .isEqualTo(2);

            cursor.seek(partition, 1);
            assertThat(cursor.poll(patience))
                    .singleElement()
                    .matches(record -> !record.time().isBefore(between));
            assertThat(cursor.position(partition)).isEqualTo(2);
        }
    }

    @Test
    void creatingAndDeletingATopicCanBeRepeated() {
        Topic<DatasetMatrix> topic = created("passing");
        log().publish(topic, matrix("train", 0));
        log().create(List.of(topic));
        assertThat(readAll(topic)).hasSize(1);

        log().delete(topic);
        log().delete(topic);

        await().until(() -> !log().has(topic));
        assertThat(Topics.ALL).allMatch(log()::has);
    }

    Topic<DatasetMatrix> created(String dataset) {
        Topic<DatasetMatrix> topic = Topics.matrices(dataset);
        log().create(List.of(topic));
        return topic;
    }

    static DatasetMatrix matrix(String split, int index) {
        return new DatasetMatrix(split, 0, index, ByteBuffer.allocate(0));
    }
}
