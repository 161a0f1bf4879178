package org.ravenstream.evaluators.dynamics;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.ravenstream.evaluators.streams.Chore;
import org.ravenstream.evaluators.streams.Stored;
import org.ravenstream.evaluators.streams.Topologies;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Progress;

/**
 * Gathers each run's final figures and losses, and looks at a run again shortly after they change. Both topics place a
 * run in the same partition, so one task sees all of it.
 */
final class HistoryProcessor extends ContextualProcessor<String, byte[], String, Message<?>> {
    private static final String STORE = "histories";
    private static final String FIGURES = "figures";
    private static final String LOSSES = "losses";

    /** Starts the keys of runs that are to be looked at again. No run's id has a dot. */
    private static final String CHANGED = ".changed/";

    private static final Duration INTERVAL = Duration.ofMillis(500);

    /** Keeps one look far shorter than a transaction's timeout. */
    private static final int MAX_RUNS_PER_LOOK = 4;

    /** What the {@code runs} topic says of runs. */
    interface KnownRuns {
        /** Empty while the run is unknown. */
        Optional<StudiedRun> of(String run);

        boolean isDeleted(String run);
    }

    private final Codecs codecs;
    private final KnownRuns runs;
    private Chore looks;

    @SuppressWarnings("NullAway.Init") // Kafka Streams calls init before anything else.
    private HistoryProcessor(Codecs codecs, KnownRuns runs) {
        this.codecs = codecs;
        this.runs = runs;
    }

    static Topology topology(Codecs codecs, KnownRuns runs) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.addStateStore(Topologies.store(STORE, Serdes.ByteArray()));
        Topologies.publish(
                codecs,
                builder.stream(
                                List.of(codecs.nameOf(Topics.METRICS), codecs.nameOf(Topics.PROGRESS)),
                                Consumed.with(Serdes.String(), Serdes.ByteArray()))
                        .process(() -> new HistoryProcessor(codecs, runs), STORE));
        return builder.build();
    }

    @Override
    public void init(ProcessorContext<String, Message<?>> context) {
        super.init(context);
        looks = new Chore(context, INTERVAL, this::lookAgain);
        looks.start();
    }

    @Override
    public void close() {
        looks.stop();
    }

    @Override
    public void process(Record<String, byte[]> record) {
        var origin = context().recordMetadata().orElseThrow();
        try {
            if (record.value() == null) {
                markChanged(String.valueOf(record.key()).replaceFirst("/.*", ""));
            } else if (origin.topic().equals(codecs.nameOf(Topics.PROGRESS))) {
                add(codecs.of(Topics.PROGRESS).decode(record.value()));
            } else {
                add(codecs.of(Topics.METRICS).decode(record.value()), record.value());
            }
        } catch (IllegalArgumentException e) {
            forward(
                    Topics.DEAD_LETTERS.message(new DeadLetter(
                            BuiltIn.DYNAMICS,
                            origin.topic(),
                            origin.partition(),
                            origin.offset(),
                            Reasons.of(e),
                            "",
                            0)),
                    record.timestamp());
        }
    }

    private void add(Metrics metrics, byte[] encoded) {
        if (metrics.getIsFinal()
                && metrics.getMean() == null
                && BuiltIn.EVALUATORS.contains(metrics.getEvaluator())
                && Task.isSeenByAll(metrics.getTask())) {
            store().put(
                            Topics.key(
                                    metrics.getRun(),
                                    FIGURES,
                                    metrics.getRecipe(),
                                    metrics.getStep(),
                                    metrics.getEvaluator(),
                                    metrics.getVersion()),
                            encoded);
            markChanged(metrics.getRun());
        }
    }

    private void add(Progress point) {
        String key = Topics.key(point.getRun(), LOSSES, LossSpans.spanOf(point.getStep()), point.getAttempt());
        byte[] earlier = store().get(key);
        if (earlier == null) {
            markChanged(point.getRun());
        }
        store().put(
                        key,
                        LossSpans.Sums.of(point.getLoss())
                                .plus(earlier == null ? LossSpans.Sums.NONE : LossSpans.Sums.from(earlier))
                                .toBytes());
    }

    private void markChanged(String run) {
        store().put(CHANGED + run, new byte[0]);
        looks.start();
    }

    private void lookAgain() {
        long now = context().currentSystemTimeMs();
        Set<String> changed = Stored.withPrefix(store(), CHANGED).keySet();
        if (changed.isEmpty()) {
            looks.stop();
        }
        changed.stream()
                .map(key -> key.substring(CHANGED.length()))
                .filter(run -> runs.isDeleted(run) || runs.of(run).isPresent())
                .limit(MAX_RUNS_PER_LOOK)
                .forEach(run -> {
                    if (runs.isDeleted(run)) {
                        Stored.withPrefix(store(), Topics.key(run, "")).keySet().forEach(store()::delete);
                    } else {
                        runs.of(run).ifPresent(known -> forward(Topics.FINDINGS.message(analyse(known)), now));
                    }
                    store().delete(CHANGED + run);
                });
    }

    private Findings analyse(StudiedRun run) {
        Scorecard.Packer packer = new Scorecard.Packer();
        List<Scorecard> cards = Stored.withPrefix(store(), Topics.key(run.id(), FIGURES, "")).values().stream()
                .map(encoded -> packer.pack(codecs.of(Topics.METRICS).decode(encoded), Instant.EPOCH))
                .toList();
        return new Analysis(run, new Scorecards(cards), losses(run.id())).findings();
    }

    /** In each span, the last attempt's points stand. */
    private LossSpans losses(String run) {
        String prefix = Topics.key(run, LOSSES, "");
        NavigableMap<Integer, NavigableMap<Integer, byte[]>> spans = new TreeMap<>();
        Stored.withPrefix(store(), prefix).forEach((key, stored) -> {
            List<String> spanAndAttempt = Splitter.on('/').splitToList(key.substring(prefix.length()));
            spans.computeIfAbsent(Integer.valueOf(spanAndAttempt.get(0)), unused -> new TreeMap<>())
                    .put(Integer.valueOf(spanAndAttempt.get(1)), stored);
        });
        return new LossSpans(Maps.transformValues(
                spans, attempts -> LossSpans.Sums.from(attempts.lastEntry().getValue())));
    }

    private void forward(Message<?> message, long time) {
        context().forward(new Record<>(message.key(), message, time));
    }

    private KeyValueStore<String, byte[]> store() {
        return context().getStateStore(STORE);
    }
}
