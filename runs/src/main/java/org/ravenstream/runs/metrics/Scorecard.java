package org.ravenstream.runs.metrics;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.primitives.ImmutableLongArray;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;

/** A {@link Metrics} record in a tenth of the memory, since a long history holds millions of figures. Immutable. */
public final class Scorecard {
    /** Orders the records of one key by how far their evaluator had come. */
    public static final Comparator<Metrics> BY_PROGRESS = Comparator.comparingLong(Metrics::getStep)
            .thenComparingInt(
                    metrics -> metrics.getMean() == null ? 0 : metrics.getMean().getCheckpoints())
            .thenComparingLong(
                    metrics -> metrics.getMean() == null ? 0 : metrics.getMean().getFromStep())
            .thenComparingInt(Metrics::getShards)
            .thenComparing(Metrics::getIsFinal);

    private static final int VALUE = 0;
    private static final int COUNT = 1;
    private static final int TOTAL = 2;
    private static final int TRIALS = 3;
    private static final int LOW = 4;
    private static final int HIGH = 5;
    private static final int DEVIATION = 6;
    private static final int NUMBERS = 7;

    /** The place of each figure, which all checkpoints of an evaluator usually share. */
    private record Layout(List<Metric> metrics, Map<Metric, Integer> places, Set<Metric> baselines) {}

    private static final Interner<String> NAMES = Interners.newWeakInterner();

    /** Packs records, and shares their layouts. It belongs to one thread. */
    public static final class Packer {
        private static final int LAYOUTS_KEPT = 64;

        private final Deque<Layout> recent = new ArrayDeque<>();

        public Scorecard pack(Metrics metrics, Instant time) {
            List<Figure> figures = metrics.getFigures();
            Layout layout = recent.stream()
                    .filter(known -> fits(known, figures))
                    .findFirst()
                    .orElse(null);
            if (layout == null) {
                layout = layoutOf(figures);
                recent.addFirst(layout);
                if (recent.size() > LAYOUTS_KEPT) {
                    recent.removeLast();
                }
            }
            return new Scorecard(metrics, layout, time);
        }

        private static boolean fits(Layout layout, List<Figure> figures) {
            return layout.metrics().size() == figures.size()
                    && IntStream.range(0, figures.size()).allMatch(i -> {
                        Metric metric = layout.metrics().get(i);
                        Figure figure = figures.get(i);
                        return metric.name().equals(figure.getName())
                                && metric.labels().equals(figure.getLabels())
                                && figure.getBaseline() == layout.baselines().contains(metric);
                    });
        }

        private static Layout layoutOf(List<Figure> figures) {
            List<Metric> metrics = figures.stream().map(Metric::of).toList();
            Map<Metric, Integer> places = new HashMap<>();
            IntStream.range(0, metrics.size()).forEach(i -> places.put(metrics.get(i), i));
            return new Layout(
                    metrics,
                    places,
                    figures.stream()
                            .filter(Figure::getBaseline)
                            .map(Metric::of)
                            .collect(ImmutableSet.toImmutableSet()));
        }
    }

    private final Metrics header;
    private final Layout layout;
    private final double[] numbers;
    private final Map<Integer, ImmutableLongArray> binsByPlace;
    private final Instant time;

    private Scorecard(Metrics metrics, Layout layout, Instant time) {
        this.layout = layout;
        this.time = time;
        header = new Metrics(
                NAMES.intern(metrics.getRun()),
                NAMES.intern(metrics.getRecipe()),
                NAMES.intern(metrics.getTask()),
                metrics.getStep(),
                NAMES.intern(metrics.getEvaluator()),
                metrics.getVersion(),
                metrics.getShards(),
                metrics.getIsFinal(),
                metrics.getIndependent(),
                metrics.getMean(),
                List.of());
        numbers = new double[NUMBERS * metrics.getFigures().size()];
        ImmutableMap.Builder<Integer, ImmutableLongArray> bins = ImmutableMap.builder();
        int at = 0;
        for (Figure figure : metrics.getFigures()) {
            if (!figure.getBins().isEmpty()) {
                bins.put(at / NUMBERS, ImmutableLongArray.copyOf(figure.getBins()));
            }
            numbers[at + VALUE] = figure.getValue();
            numbers[at + COUNT] = orNaN(figure.getCount());
            numbers[at + TOTAL] = orNaN(figure.getTotal());
            numbers[at + TRIALS] = orNaN(figure.getTrials());
            numbers[at + LOW] = orNaN(figure.getLow());
            numbers[at + HIGH] = orNaN(figure.getHigh());
            numbers[at + DEVIATION] = orNaN(figure.getDeviation());
            at += NUMBERS;
        }
        binsByPlace = bins.buildOrThrow();
    }

    /** The record without its figures. */
    public Metrics header() {
        return header;
    }

    public long step() {
        return header.getStep();
    }

    public boolean isFinal() {
        return header.getIsFinal();
    }

    /** When the broker took the record. */
    public Instant time() {
        return time;
    }

    public List<Metric> metrics() {
        return layout.metrics();
    }

    public boolean isBaseline(Metric metric) {
        return layout.baselines().contains(metric);
    }

    public Optional<Figure> figure(Metric metric) {
        return Optional.ofNullable(layout.places().get(metric)).map(this::figureAt);
    }

    public List<Figure> figures() {
        return IntStream.range(0, metrics().size()).mapToObj(this::figureAt).toList();
    }

    private Figure figureAt(int place) {
        Metric metric = metrics().get(place);
        int at = NUMBERS * place;
        return new Figure(
                metric.name(),
                metric.labels(),
                numbers[at + VALUE],
                whole(at + COUNT),
                whole(at + TOTAL),
                optional(at + TRIALS),
                optional(at + LOW),
                optional(at + HIGH),
                isBaseline(metric),
                binsByPlace.getOrDefault(place, ImmutableLongArray.of()).asList(),
                optional(at + DEVIATION));
    }

    private static double orNaN(@Nullable Number number) {
        return number == null ? Double.NaN : number.doubleValue();
    }

    private @Nullable Double optional(int at) {
        return Double.isNaN(numbers[at]) ? null : numbers[at];
    }

    private @Nullable Long whole(int at) {
        return Double.isNaN(numbers[at]) ? null : (long) numbers[at];
    }
}
