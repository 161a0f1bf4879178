package org.ravenstream.models.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.tensor.Array;

class InputQueueTest {
    /** No step's work ends until three have begun, so this would hang if they took turns. */
    @Test
    void helpersWorkAheadTogetherAndAFailureComesAtItsOwnStep() {
        CountDownLatch begun = new CountDownLatch(3);
        try (InputQueue queue = new InputQueue(10, 3, step -> () -> {
            begun.countDown();
            begun.await();
            if (step == 13) {
                throw new IllegalArgumentException("a bad puzzle");
            }
            return Map.of("step", Array.scalar((double) step));
        })) {
            assertThat(queue.next().get("step").values()).containsExactly(11);
            assertThat(queue.next().get("step").values()).containsExactly(12);
            assertThatThrownBy(queue::next)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("a bad puzzle");
        }
    }
}
