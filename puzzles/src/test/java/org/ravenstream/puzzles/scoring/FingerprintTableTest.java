package org.ravenstream.puzzles.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.Seeds;

class FingerprintTableTest {
    /** A shift crowds the hashes around zero, so that many share a home and most homes lie past the last entry. */
    @ParameterizedTest
    @CsvSource({"0, 0", "1, 0", "2, 0", "1000, 0", "1000, 8", "1000, 55"})
    void findsExactlyWhatItWasGiven(int size, int shift) {
        long[] given = Seeds.random(size).longs(size).map(hash -> hash >> shift).toArray();
        Set<Long> expected = Set.copyOf(Longs.asList(given));
        long[] asked = LongStream.concat(
                        LongStream.of(given).flatMap(hash -> LongStream.of(hash - 1, hash, hash + 1)),
                        LongStream.of(Long.MIN_VALUE, -1, 0, Long.MAX_VALUE))
                .toArray();

        assertThat(FingerprintTable.of(given).find(asked).stream().toArray())
                .isEqualTo(IntStream.range(0, asked.length)
                        .filter(i -> expected.contains(asked[i]))
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource({"-9223372036854775808", "0", "9223372036854775807"})
    void holdsTheExtremes(long hash) {
        assertThat(FingerprintTable.of(new long[] {hash, hash}).find(new long[] {hash ^ 1, hash}).stream())
                .containsExactly(1);
    }
}
