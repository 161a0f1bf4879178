package org.ravenstream.dashboard.samples;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A page of the samples or answers that pass a filter.
 *
 * @param next the index to go on from, unless all were searched
 */
public record Hits<T>(List<T> items, Optional<Integer> next) {
    private static final int MAX_SHARDS_SEARCHED = 32;

    public static <T> Hits<T> none() {
        return new Hits<>(List.of(), Optional.empty());
    }

    /** Fetches what passes in each shard, from the one that holds an index, until the page is full. */
    static <T> Hits<T> search(
            int from, int size, int shards, int perShard, IntFunction<Stream<T>> passing, ToIntFunction<T> index) {
        List<T> found = new ArrayList<>();
        int first = from / perShard;
        for (int shard = first; shard < shards; shard++) {
            if (shard == first + MAX_SHARDS_SEARCHED) {
                return new Hits<>(found, Optional.of(shard * perShard));
            }
            passing.apply(shard).filter(item -> index.applyAsInt(item) >= from).forEach(found::add);
            if (found.size() > size) {
                return new Hits<>(found.subList(0, size), Optional.of(index.applyAsInt(found.get(size))));
            }
        }
        return new Hits<>(found, Optional.empty());
    }
}
