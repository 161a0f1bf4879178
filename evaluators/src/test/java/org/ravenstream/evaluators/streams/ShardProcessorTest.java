package org.ravenstream.evaluators.streams;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.MockProcessorContext.CapturedPunctuator;
import org.junit.jupiter.api.Test;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.twin.MemoryLog;

class ShardProcessorTest {
    private final Evaluator idle = new Evaluator() {
        @Override
        public String name() {
            return "idle";
        }

        @Override
        public void score(Shard shard, Tally tally) {}
    };

    @Test
    void aRevivedTaskKeepsOnlyItsNewTimer() {
        var topology = new EvaluatorTopology(
                idle,
                true,
                new MemoryLog().codecs(),
                new Preparations(idle, id -> null, Runnable::run),
                run -> false,
                Runnable::run);
        var processor = new ShardProcessor(Task.about(idle.domain()).get(0), topology);
        var context = new MockProcessorContext<String, Message<?>>();

        processor.init(context);
        processor.close();
        processor.init(context);

        assertThat(context.scheduledPunctuators())
                .extracting(CapturedPunctuator::cancelled)
                .containsExactly(true, false);
    }
}
