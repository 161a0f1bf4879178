package org.ravenstream.models.arii;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.choice.ChoiceNetwork;
import org.ravenstream.models.choice.ChoiceSettings;
import org.ravenstream.models.choice.Embeddings;
import org.ravenstream.models.choice.Grid;
import org.ravenstream.models.choice.Masks;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.pictures.Pictures;

/**
 * ARII (Zhang et al., 2022): each pair of rows becomes a string of codes, and the right candidate is the one whose pairs
 * agree most with the first two rows' pair.
 */
final class Arii implements ChoiceNetwork {
    private static final List<Integer> PAIRED_ROWS =
            Grid.PAIRS.stream().flatMap(List::stream).toList();

    private final Settings settings;
    private final int features;
    private final ImageEncoder images;
    private final Mlp perFeature;
    private final Residual merge;
    private final Quantiser quantiser;

    Arii(Parameters parameters, Settings settings) {
        this.settings = settings;
        features = settings.get(AriiFamily.FEATURES);
        int dimension = settings.get(AriiFamily.CODE_DIMENSION);
        int hidden = settings.get(AriiFamily.RULE_WIDTH);
        images = new ImageEncoder(
                parameters,
                settings.get(ChoiceSettings.SIDE),
                settings.get(AriiFamily.WIDTH),
                features,
                settings.get(AriiFamily.GROUPS));
        perFeature = Mlp.of(parameters, "rule.feature", Masks.PANELS, hidden, hidden / 2, dimension);
        merge = Residual.of(parameters, "rule.merge", features * dimension);
        quantiser = Quantiser.of(
                parameters,
                settings.get(AriiFamily.CODES),
                dimension,
                settings.get(AriiFamily.WARM_CODEBOOK),
                settings.get(TrainingSettings.SEED));
    }

    @Override
    public Reasoning read(Tensor pixels, boolean withWhite) {
        Embeddings z = Embeddings.of(pixels, settings.get(ChoiceSettings.SIDE), withWhite, images::apply, features);
        Quantiser.Lookup lookup = encodeRules(Grid.ROWS.gather(z.panels(), PAIRED_ROWS));
        if (pixels.trace().isTraining()) {
            pixels.trace().afterGradients(() -> quantiser.update(lookup));
        }
        Tensor r = lookup.straightThrough().reshape(-1, Grid.PAIRS.size(), ruleWidth()); // (B, pair, rule)
        r.trace().mark(RULES_LAYER, r);
        Tensor codes = lookup.indices().reshape(-1, Grid.PAIRS.size() * features); // (B, pair·feature)
        return new Reasoning(
                Grid.agreements(r).subList(0, settings.get(AriiFamily.SECOND_ROW) ? 2 : 1),
                z,
                r.slice(1, 0, 1).reshape(-1, ruleWidth()), // (B, rule)
                Optional.of(codes.slice(1, 0, features)),
                Optional.of(lookup.commitmentLoss().times(settings.get(AriiFamily.COMMITMENT_WEIGHT))));
    }

    /** The classification inferrer's loss: which of the context panels, put in the masked place, gives the rule back? */
    Tensor classify(Reasoning reasoning, Tensor pixels, Masks masks) {
        Tensor filled = masks.fill(
                reasoning.embeddings(), reasoning.embeddings().panels().slice(1, 0, Pictures.CONTEXT));
        Tensor rules = encodeRules(filled)
                .straightThrough()
                .reshape(-1, masks.perPuzzle() * Pictures.CONTEXT, ruleWidth()); // (B, mask·substitute, rule)
        Tensor scores = rules.times(reasoning.rule().unsqueeze(1))
                .sum(-1)
                .reshape(-1, Pictures.CONTEXT); // (B·mask, substitute)
        return scores.crossEntropy(masks.chosen().argmax(-1).reshape(-1)); // (B·mask)
    }

    /** Takes embeddings whose panels come in sixes, each a pair of rows. */
    private Quantiser.Lookup encodeRules(Tensor pairs) {
        Tensor byFeature = pairs.reshape(-1, Masks.PANELS, features) // (pair, panel, feature)
                .transpose()
                .reshape(-1, Masks.PANELS); // (pair·feature, panel)
        return quantiser.lookUp(merge.apply(perFeature.apply(byFeature).reshape(-1, ruleWidth()))); // (pair, rule)
    }

    @Override
    public int features() {
        return features;
    }

    @Override
    public int ruleWidth() {
        return features * quantiser.dimension();
    }

    @Override
    public int codebookSize() {
        return quantiser.size();
    }
}
