package org.ravenstream.bench.pipeline;

import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Place;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

/** Stands in for samplers: it writes ready-made samples at later and later steps of a run. */
final class Shards {
    /** As many as the final evaluation of the set model has. */
    private static final int PER_STEP = 8;

    private static final int DISTINCT = 256;

    private final EventLog log;
    private final Run run;
    private final int size;
    private final List<ByteBuffer> contents;
    private long step;

    /** The samples are new matrices that follow the rules, as a good model's are. */
    Shards(EventLog log, Run run, int size) {
        this.log = log;
        this.run = run;
        this.size = size;
        step = run.steps();
        List<Matrix> samples = MatrixSpec.DEFAULT
                .matrices(Split.PROBE)
                .limit((long) DISTINCT * size)
                .toList();
        contents = Lists.partition(samples, size).stream().map(Matrix::pack).toList();
    }

    int size() {
        return size;
    }

    /** Returns the steps that the shards belong to. */
    List<Long> write(int count) {
        List<Long> steps = new ArrayList<>();
        List<Future<Place>> writes = new ArrayList<>();
        while (writes.size() < count) {
            steps.add(++step);
            int shards = Math.min(PER_STEP, count - writes.size());
            for (int shard = 0; shard < shards; shard++) {
                ShardHeader header = new ShardHeader(
                        run.id(),
                        run.request().getDataset(),
                        "bench",
                        Task.GENERATE.label(),
                        false,
                        step,
                        shard,
                        shards,
                        1);
                writes.add(
                        log.send(Topics.SAMPLES.message(new Samples(header, contents.get(writes.size() % DISTINCT)))));
            }
        }
        writes.forEach(log::await);
        return steps;
    }

    /** The {@link Timeline}'s events that end the evaluation of some steps. */
    List<String> figuresOf(List<Long> steps) {
        return steps.stream()
                .flatMap(at -> BuiltIn.evaluatorsOf(Domain.MATRICES).stream()
                        .map(evaluator -> Timeline.figures(run.id(), at, evaluator)))
                .toList();
    }

    /** Part of the line in which {@code watch --plain} gives a step's C3. */
    String lineOf(long at) {
        return "step " + at + "  " + BuiltIn.CONSISTENCY + "  " + BuiltIn.C3 + " ";
    }
}
