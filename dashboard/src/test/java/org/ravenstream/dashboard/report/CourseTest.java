package org.ravenstream.dashboard.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.LongMath;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.schemas.events.Figure;

class CourseTest {
    @Test
    void halfwayLiesBetweenTwoCheckpointsOnALogarithmicAxisWhateverFollowsThePeak() {
        Course course = course(0.1, 0.1, 0.3, 0.7, 0.9, 0.2);

        assertThat(course.halfway().orElseThrow()).isCloseTo(Math.sqrt(100 * 1000), within(1e-6));
        assertThat(course.highest().step()).isEqualTo(10_000);
    }

    @Test
    void aRiseBeforeTheFirstTrainedCheckpointIsPutThere() {
        assertThat(course(0.1, 0.9, 0.9).halfway()).contains(10.0);
    }

    @Test
    void aRiseWithinTheIntervalsIsNone() {
        assertThat(course(0.5, 0.53, 0.51).halfway()).isEmpty();
    }

    /** At the steps 0, 10, 100 and so on, each good to 0.02. */
    private static Course course(double... values) {
        return new Course(IntStream.range(0, values.length)
                .mapToObj(i -> new Reading(
                        "recipe",
                        i == 0 ? 0 : LongMath.pow(10, i),
                        Figure.newBuilder()
                                .setName("c3")
                                .setLabels(Map.of())
                                .setValue(values[i])
                                .setLow(values[i] - 0.02)
                                .setHigh(values[i] + 0.02)
                                .build(),
                        true))
                .toList());
    }
}
