package org.ravenstream.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

class TopicsTest {
    @Test
    void everyRecordAndFieldIsDocumented() {
        Set<Schema> records = new HashSet<>();
        Topics.ALL.forEach(topic -> collectRecords(topic.schema(), records));
        collectRecords(Topics.matrices("d").schema(), records);

        assertThat(records).hasSizeGreaterThan(Topics.ALL.size()).allSatisfy(record -> {
            assertThat(record.getDoc()).as(record.getName()).isNotBlank();
            assertThat(record.getFields())
                    .allSatisfy(
                            field -> assertThat(field.doc()).as(field.name()).isNotBlank());
        });
    }

    @Test
    void theShardsOfACheckpointShareAPartitionButNotAKey() {
        List<Message<Samples>> shards = IntStream.range(0, 20)
                .mapToObj(shard -> new ShardHeader("run", "d", "recipe", "generate", false, 100L, shard, 20, 1))
                .map(header -> Topics.SAMPLES.message(new Samples(header, ByteBuffer.allocate(0))))
                .toList();

        assertThat(shards.stream().map(shard -> shard.partition(7)).distinct()).hasSize(1);
        assertThat(shards).extracting(Message::key).doesNotHaveDuplicates().contains("run/recipe/100/3");
    }

    private static void collectRecords(Schema schema, Set<Schema> records) {
        switch (schema.getType()) {
            case RECORD -> {
                records.add(schema);
                schema.getFields().forEach(field -> collectRecords(field.schema(), records));
            }
            case ARRAY -> collectRecords(schema.getElementType(), records);
            case UNION -> schema.getTypes().forEach(branch -> collectRecords(branch, records));
            default -> {}
        }
    }
}
