package org.ravenstream.embedded.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentsTest {
    @TempDir
    Path folder;

    @Test
    void onlyCommittedTransactionsAreRead() throws IOException {
        append("0.log", inTransaction(0, 7, "aborted"), inTransaction(1, 8, "committed"), plain(2, "plain"));
        append("3.log", end(3, 7, ControlRecordType.ABORT), end(4, 8, ControlRecordType.COMMIT));
        append("3.log", inTransaction(5, 7, "open"));

        assertThat(keys()).containsExactly("plain", "committed");
    }

    @Test
    void aTornEndIsLeftOutUnlessTheLogWasClosed() throws IOException {
        append("0.log", plain(0, "whole"), Arrays.copyOf(plain(1, "torn"), 40));
        assertThat(keys()).containsExactly("whole");

        Files.createFile(folder.resolve(".kafka_cleanshutdown"));
        assertThatThrownBy(this::keys).hasMessageEndingWith("0.log is damaged");
    }

    @Test
    void aCompactionThatWasKilledLosesAndRepeatsNothing() throws IOException {
        append("0.log.swap", plain(0, "a"), plain(1, "b"));
        append("1.log", plain(1, "b"));
        append("2.log", plain(2, "c"));

        assertThat(keys()).containsExactly("a", "b", "c");
    }

    private List<String> keys() throws IOException {
        List<String> keys = new ArrayList<>();
        new Segments(folder).read("topic", record -> keys.add(record.key()));
        return keys;
    }

    private void append(String name, byte[]... batches) throws IOException {
        Path file = Files.createDirectories(folder.resolve("topic-0")).resolve(name);
        for (byte[] batch : batches) {
            Files.write(file, batch, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    private static byte[] plain(long offset, String key) {
        return Utils.toArray(MemoryRecords.withRecords(offset, Compression.NONE, recordOf(key))
                .buffer());
    }

    private static byte[] inTransaction(long offset, long writer, String key) {
        return Utils.toArray(
                MemoryRecords.withTransactionalRecords(offset, Compression.NONE, writer, (short) 0, 0, 0, recordOf(key))
                        .buffer());
    }

    private static byte[] end(long offset, long writer, ControlRecordType outcome) {
        return Utils.toArray(MemoryRecords.withEndTransactionMarker(
                        offset, 0, 0, writer, (short) 0, new EndTransactionMarker(outcome, 0))
                .buffer());
    }

    private static SimpleRecord recordOf(String key) {
        return new SimpleRecord(0, key.getBytes(UTF_8), new byte[1]);
    }
}
