package org.ravenstream.dashboard.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Range;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.Seeds;

class CurvesTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thinningKeepsEverySpikeAndGap(boolean log) {
        RandomGenerator random = Seeds.random(3);
        for (int trial = 0; trial < 20; trial++) {
            int up = random.nextInt(1, 15_000);
            int down = random.nextInt(15_000, 30_000);
            int gap = random.nextInt(30_000, 49_999);
            List<Point> all = Curves.computed(
                    50_000, i -> Point.at(i, i == up ? 9 : i == down ? -9 : i == gap ? Double.NaN : Math.sin(i)));
            List<Point> thinned = Curves.thin(all, Range.all(), 100, log);
            assertThat(thinned)
                    .hasSizeLessThan(310)
                    .extracting(Point::step)
                    .isSorted()
                    .contains((long) up, (long) down, (long) gap)
                    .startsWith(log ? 1L : 0L)
                    .endsWith(49_999L);
        }
    }

    @Test
    void zoomingInShowsEveryPointAndOneBeyondEachEnd() {
        assertThat(Curves.thin(Curves.computed(50_000, i -> Point.at(i, i)), Range.closed(99.5, 102.0), 100, false))
                .extracting(Point::step)
                .containsExactly(99L, 100L, 101L, 102L, 103L);
        assertThat(Curves.thin(line(1, 2), Range.closed(50.0, 60.0), 100, true))
                .extracting(Point::step)
                .containsExactly(1L);
    }

    @Test
    void smoothingHasNoBiasAtTheStartAndSurvivesANan() {
        assertThat(Curves.smooth(line(5, 5, Double.NaN, 5), 0.99).stream()
                        .mapToDouble(Point::y)
                        .toArray())
                .containsExactly(new double[] {5, 5, Double.NaN, 5}, within(1e-12));
        assertThat(Curves.smooth(line(0, 3), 0.5).get(1).y()).isEqualTo(2);
    }

    @Test
    void theMeanOverSeedsStopsWhereTheShortestDoes() {
        assertThat(Curves.mean(List.of(line(1, 2, 3), line(3, 6))))
                .extracting(point -> List.of(point.low(), point.y(), point.high()))
                .containsExactly(List.of(1.0, 2.0, 3.0), List.of(2.0, 4.0, 6.0));
    }

    private static List<Point> line(double... ys) {
        return IntStream.range(0, ys.length).mapToObj(i -> Point.at(i, ys[i])).toList();
    }
}
