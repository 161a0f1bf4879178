package org.ravenstream.dashboard.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HitsTest {
    @Test
    void aFullPageGoesOnAtTheNextHit() {
        assertThat(search(15, 3, index -> index % 7 == 0)).isEqualTo(new Hits<>(List.of(21, 28, 35), Optional.of(42)));
    }

    @Test
    void aSearchStopsAfter32ShardsAndGoesOnFromThere() {
        assertThat(search(0, 3, index -> index == 399)).isEqualTo(new Hits<>(List.of(), Optional.of(320)));
        assertThat(search(320, 1, index -> index == 399)).isEqualTo(new Hits<>(List.of(399), Optional.empty()));
    }

    /** Through 40 shards of 10. */
    private static Hits<Integer> search(int from, int size, IntPredicate filter) {
        return Hits.search(
                from,
                size,
                40,
                10,
                shard -> IntStream.range(10 * shard, 10 * shard + 10)
                        .filter(filter)
                        .boxed(),
                index -> index);
    }
}
