package org.ravenstream.runs.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.ravenstream.schemas.events.Progress;

class CurveSpeedTest {
    @Test
    void neitherASlowStartNorOneSlowPointSetsTheSpeed() {
        assertThat(curve(ImmutableLongArray.of(10, 20, 30, 40), ImmutableDoubleArray.of(60, 61, 62, 66), 2.5)
                        .recentSpeed())
                .isEqualTo(5);
    }

    @Test
    void aSinglePointHasItsOwnSpeed() {
        assertThat(curve(ImmutableLongArray.of(10), ImmutableDoubleArray.of(4), 2.5)
                        .recentSpeed())
                .isEqualTo(2.5);
    }

    private static Curve curve(ImmutableLongArray steps, ImmutableDoubleArray seconds, double lastSpeed) {
        return new Curve(
                steps,
                ImmutableDoubleArray.copyOf(new double[steps.length()]),
                seconds,
                Optional.of(new Progress("run", 1, steps.get(steps.length() - 1), 0.0, 0.0, lastSpeed)));
    }
}
