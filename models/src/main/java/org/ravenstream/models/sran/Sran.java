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
import org.ravenstream.models.choice.PatchEncoder;
import org.ravenstream.models.choice.PictureEncoder;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Pooling;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.InvalidInputException;

/** The Stratified Rule-Aware Network (Hu et al., 2021): it embeds panels, rows and pairs of rows, each by an encoder of its own. */
final class Sran implements ChoiceNetwork {
    private static final List<Integer> EACH_LINE =
            IntStream.range(0, Grid.LINES).boxed().toList();

    /** Each pair of lines in both orders, whose embeddings are summed. */
    private static final List<Integer> BOTH_WAYS = Grid.PAIRS.stream()
            .flatMap(pair -> Stream.concat(pair.stream(), Lists.reverse(pair).stream()))
            .toList();

    private final int side;
    private final int shrink;
    private final int features;
    private final double dropout;
    private final List<Grid> directions;
    private final PictureEncoder panels;
    private final PictureEncoder lines;
    private final PictureEncoder pairs;
    private final Mlp phi1;
    private final Mlp phi2;
    private final Mlp phi3;
    private final Linear last;

    Sran(Parameters parameters, Settings settings) {
        int width = settings.get(SranFamily.WIDTH);
        int depth = settings.get(SranFamily.DEPTH);
        side = settings.get(ChoiceSettings.SIDE);
        shrink = settings.get(SranFamily.STACK_SHRINK);
        if (side % shrink != 0) {
            throw new InvalidInputException("a side of " + side + " cannot be shrunk; give a multiple of " + shrink);
        }
        boolean byPatches = settings.get(ChoiceSettings.ENCODER).equals(ChoiceSettings.PATCHES);
        features = byPatches ? settings.get(SranFamily.FEATURES) : ResNet.outputs(width);
        dropout = settings.get(SranFamily.DROPOUT);
        directions = settings.get(SranFamily.COLUMNS) ? List.of(Grid.ROWS, Grid.COLUMNS) : List.of(Grid.ROWS);
        if (byPatches) {
            int stackWidth = settings.get(SranFamily.STACK_WIDTH);
            panels = new PatchEncoder(parameters, "panels", side, 1, width, features);
            lines = new PatchEncoder(parameters, "lines", side / shrink, 3, stackWidth, features);
            pairs = new PatchEncoder(parameters, "pairs", side / shrink, 6, stackWidth, features);
        } else {
            panels = new ResNet(parameters, "panels", 1, width, depth);
            lines = new ResNet(parameters, "lines", 3, width, depth);
            pairs = new ResNet(parameters, "pairs", 6, width, depth);
        }
        phi1 = Mlp.of(parameters, "phi1", 3 * features, 3 * features, features);
        phi2 = Mlp.of(parameters, "phi2", 4 * features, 4 * features, features);
        phi3 = Mlp.of(parameters, "phi3", 2 * features, 2 * features, features, features);
        last = Linear.of(parameters, "phi3.3", features, features);
    }

    @Override
    public Reasoning read(Tensor pixels, boolean withWhite) {
        Embeddings u = Embeddings.of(pixels, side, withWhite, panels, features);
        Tensor stackable = shrink == 1 ? pixels : Pooling.average(pixels, shrink, 0);
        Tensor r = Tensor.concat(
                -1,
                directions.stream()
                        .map(grid -> rules(grid, stackable, u.panels()))
                        .toArray(Tensor[]::new));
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
        int small = side / shrink;
        Tensor v = lines.apply(grid.gather(pixels, EACH_LINE).reshape(-1, 3, small, small)); // (B·line, F)
        Tensor cells = phi1.apply(grid.gather(u, EACH_LINE).reshape(-1, 3 * features)); // (B·line, F)
        Tensor y = Tensor.concat(-1, cells.reluInPlace().asFloat(), v)
                .reshape(-1, Grid.LINES, 2 * features); // (B, line, 2F)
        Tensor both = Grid.pick(y, BOTH_WAYS).reshape(-1, 4 * features); // (B·pair·order, 4F)
        Tensor t = overOrders(phi2.apply(both).reluInPlace());
        Tensor w = overOrders(pairs.apply(grid.gather(pixels, BOTH_WAYS).reshape(-1, 6, small, small))); // (B, pair, F)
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
