package org.ravenstream.models.probe;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.LargeVariables;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Linear probes of a network's layers. One pass caches every layer's features on the device, and all fits read those.
 * The defaults are the paper's.
 *
 * @param time the network's time input, if it has one
 */
public record Probe(Representation representation, Layers layers, Optional<Setting<Double>> time)
        implements Solver.Probing {
    private static final int CHECK_EVERY = 1000;

    private static final Setting<List<Reduction>> REDUCTIONS =
            Setting.choice("reductions", Reduction.class).list(2).withDefault("average,pca");
    private static final Setting<Integer> COMPONENTS = Setting.integer("components", 384, 1, 2048);
    private static final Setting<Integer> PCA_PER_CLASS =
            Setting.integer("pca-per-rule", 100, 1, Examples.TRAIN_PER_CLASS);
    private static final Setting<List<Integer>> SIZES = Setting.integer(
                    "sizes", Examples.TRAIN_PER_CLASS, 1, Examples.TRAIN_PER_CLASS)
            .list(12);
    private static final Setting<Integer> TEST_PER_CLASS = Setting.integer("test-per-rule", 1000, 1, 1000);
    private static final Setting<Integer> STEPS = Setting.integer("steps", 5000, 1, 1_000_000);
    private static final Setting<Double> RATE = Setting.decimal("rate", 0.005, 0, 1);

    /** The paper's scripts take the best test accuracy of several checks, where its text describes the final one. */
    private static final Setting<String> REPORT = Setting.choice("report", "final", "best");

    private static final Setting<Integer> MAP_PER_CLASS = Setting.integer("map-per-rule", 25, 0, 25);

    /** Fewer matrices and a faster fit, for a CPU. */
    public static final Preset QUICK = Preset.DEFAULTS
            .with(COMPONENTS, 96)
            .with(PCA_PER_CLASS, 25)
            .with(SIZES, "20,200")
            .with(TEST_PER_CLASS, 50)
            .with(STEPS, 200)
            .with(RATE, 0.05)
            .with(MAP_PER_CLASS, 10);

    private record Feature(String layer, Reduction reduction) {
        String variable(String part) {
            return String.join(".", "probe", part, layer, reduction.label());
        }

        Tensor in(Trace trace) {
            return switch (reduction) {
                case AVERAGE -> trace.marked(layer).mean(1);
                case PCA -> flattened(trace).matmul(trace.variable(variable("basis")));
            };
        }

        Tensor flattened(Trace trace) {
            return trace.marked(layer).flatten(1); // (matrix, position·feature)
        }
    }

    @Override
    public String name() {
        return "probe";
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.<Setting<?>>concat(
                        time.stream(),
                        Stream.of(
                                layers.setting(),
                                REDUCTIONS,
                                COMPONENTS,
                                PCA_PER_CLASS,
                                SIZES,
                                TEST_PER_CLASS,
                                STEPS,
                                RATE,
                                REPORT,
                                MAP_PER_CLASS))
                .toList();
    }

    @Override
    public Findings probe(Session session, Settings settings, Examples examples, int label, long seed) {
        return session.scoped(new Pass(this, session, settings, examples, label, seed)::findings);
    }

    private record Pass(Probe probe, Session session, Settings settings, Examples examples, int label, long seed) {

        Findings findings() {
            List<Feature> features = settings.get(probe.layers.setting()).stream()
                    .flatMap(layer -> settings.get(REDUCTIONS).stream().map(reduction -> new Feature(layer, reduction)))
                    .toList();
            features.stream()
                    .filter(feature -> feature.reduction() == Reduction.PCA)
                    .forEach(this::fitBasis);
            cache(features, "train", first(examples.train(), Collections.max(settings.get(SIZES))));
            cache(features, "test", first(examples.test(), settings.get(TEST_PER_CLASS)));
            return new Findings(
                    probe.time.map(settings::get),
                    settings.get(TEST_PER_CLASS),
                    features.stream()
                            .map(feature -> session.scoped(() -> read(feature)))
                            .toList());
        }

        /** Whole activations are large, so a basis comes from a few matrices and one layer at a time. */
        private void fitBasis(Feature feature) {
            String flat = "probe.flat";
            List<Matrix> matrices = first(examples.train(), settings.get(PCA_PER_CLASS));
            fill(matrices, trace -> Map.of(flat, feature.flattened(trace)));
            PrincipalComponents.fit(
                    session,
                    flat,
                    matrices.size(),
                    settings.get(COMPONENTS),
                    feature.variable("basis"),
                    Seeds.random(seed));
        }

        private void cache(List<Feature> features, String part, List<Matrix> matrices) {
            fill(
                    matrices,
                    trace -> features.stream()
                            .collect(
                                    Collectors.toMap(feature -> feature.variable(part), feature -> feature.in(trace))));
        }

        private void fill(List<Matrix> matrices, Function<Trace, Map<String, Tensor>> rows) {
            double at = probe.time.map(settings::get).orElse(0.0);
            LargeVariables.fill(
                    session,
                    matrices,
                    session.device().passSize(),
                    part -> Condition.withLabels(
                            probe.representation.inputsAt(part, at), Collections.nCopies(part.size(), label)),
                    trace -> {
                        probe.representation.trace(trace);
                        return rows.apply(trace);
                    });
        }

        private Reading read(Feature feature) {
            int classes = examples.classes();
            int checkEvery = settings.get(REPORT).equals("best") ? CHECK_EVERY : Integer.MAX_VALUE;
            Classifier classifier =
                    new Classifier(session, classes, settings.get(STEPS), settings.get(RATE), checkEvery);
            // The largest comes last, so that its standardisation is the one that the geometry sees.
            List<Fit> fits = settings.get(SIZES).stream()
                    .sorted()
                    .map(size -> new Fit(
                            size, classifier.fit(feature.variable("train"), size * classes, feature.variable("test"))))
                    .toList();
            return new Reading(
                    feature.layer(),
                    feature.reduction().label(),
                    fits,
                    Geometry.similarity(session, classes),
                    Geometry.map(session, settings.get(MAP_PER_CLASS) * classes, seed));
        }

        private List<Matrix> first(List<Matrix> matrices, int perClass) {
            return matrices.subList(0, perClass * examples.classes());
        }
    }
}
