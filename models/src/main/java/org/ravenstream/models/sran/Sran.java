package org.ravenstream.models.sran;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.choice.ChoiceNetwork;
import org.ravenstream.models.choice.ChoiceSettings;
import org.ravenstream.models.choice.Embeddings;
import org.ravenstream.models.choice.Grid;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Tensor;

/** The Stratified Rule-Aware Network (Hu et al., 2021): it embeds panels, rows and pairs of rows, each by a ResNet. */
final class Sran implements ChoiceNetwork {
    private static final List<Integer> EACH_LINE =
            IntStream.range(0, Grid.LINES).boxed().toList();

    /** Each pair of lines in both orders, whose embeddings are summed. */
    private static final List<Integer> BOTH_WAYS = Grid.PAIRS.stream()
            .flatMap(pair -> Stream.concat(pair.stream(), Lists.reverse(pair).stream()))
            .toList();

    private final int side;
    private final int features;
    private final double dropout;
    private final List<Grid> directions;
    private final ResNet panels;
    private final ResNet lines;
    private final ResNet pairs;
    private final Mlp phi1;
    private final Mlp phi2;
    private final Mlp phi3;
    private final Linear last;

    Sran(Parameters parameters, Settings settings) {
        int width = settings.get(SranFamily.WIDTH);
        int depth = settings.get(SranFamily.DEPTH);
        side = settings.get(ChoiceSettings.SIDE);
        features = ResNet.outputs(width);
        dropout = settings.get(SranFamily.DROPOUT);
        directions = settings.get(SranFamily.COLUMNS) ? List.of(Grid.ROWS, Grid.COLUMNS) : List.of(Grid.ROWS);
        panels = new ResNet(parameters, "panels", 1, width, depth);
        lines = new ResNet(parameters, "lines", 3, width, depth);
        pairs = new ResNet(parameters, "pairs", 6, width, depth);
        phi1 = Mlp.of(parameters, "phi1", 3 * features, 3 * features, features);
        phi2 = Mlp.of(parameters, "phi2", 4 * features, 4 * features, features);
        phi3 = Mlp.of(parameters, "phi3", 2 * features, 2 * features, features, features);
        last = Linear.of(parameters, "phi3.3", features, features);
    }

    @Override
    public Reasoning read(Tensor pixels, boolean withWhite) {
        Embeddings u = Embeddings.of(pixels, side, withWhite, panels::apply, features);
        Tensor r = Tensor.concat(
                -1,
                directions.stream().map(grid -> rules(grid, pixels, u.panels())).toArray(Tensor[]::new));
        r.trace().mark(RULES_LAYER, r);
        List<Tensor> agreements = Grid.agreements(r);
        return new Reasoning(
                List.of(agreements.get(0).plus(agreements.get(1))),
                u,
                r.slice(1, 0, 1).reshape(-1, ruleWidth()), // (B, rule)
                Optional.empty(),
                Optional.empty());
    }

    /** The rule of each pair of rows, or of columns: (puzzle, pair, feature). */
    private Tensor rules(Grid grid, Tensor pixels, Tensor u) {
        Tensor v = lines.apply(grid.gather(pixels, EACH_LINE).reshape(-1, 3, side, side)); // (B·line, F)
        Tensor cells = phi1.apply(grid.gather(u, EACH_LINE).reshape(-1, 3 * features)); // (B·line, F)
        Tensor y = Tensor.concat(-1, cells.reluInPlace().asFloat(), v)
                .reshape(-1, Grid.LINES, 2 * features); // (B, line, 2F)
        Tensor both = Grid.pick(y, BOTH_WAYS).reshape(-1, 4 * features); // (B·pair·order, 4F)
        Tensor t = overOrders(phi2.apply(both).reluInPlace());
        Tensor w = overOrders(pairs.apply(grid.gather(pixels, BOTH_WAYS).reshape(-1, 6, side, side))); // (B, pair, F)
        return last.apply(phi3.apply(Tensor.concat(-1, t, w)).reluInPlace().dropout(dropout))
                .asFloat();
    }

    private Tensor overOrders(Tensor embeddings) {
        return embeddings.asFloat().reshape(-1, Grid.PAIRS.size(), 2, features).sum(2); // (B, pair, F)
    }

    @Override
    public int features() {
        return features;
    }

    @Override
    public int ruleWidth() {
        return features * directions.size();
    }
}
