package org.ravenstream.models.arii;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.choice.ChoiceNetwork;
import org.ravenstream.models.choice.ChoiceSettings;
import org.ravenstream.models.choice.Embeddings;
import org.ravenstream.models.choice.Grid;
import org.ravenstream.models.choice.Masks;
import org.ravenstream.models.choice.PatchEncoder;
import org.ravenstream.models.choice.PictureEncoder;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.layers.Residual;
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
    private final PictureEncoder images;
    private final Mlp perFeature;
    private final Optional<Residual> merge;
    private final Quantiser quantiser;

    Arii(Parameters parameters, Settings settings) {
        this.settings = settings;
        features = settings.get(AriiFamily.FEATURES);
        int dimension = settings.get(AriiFamily.CODE_DIMENSION);
        int hidden = settings.get(AriiFamily.RULE_WIDTH);
        int side = settings.get(ChoiceSettings.SIDE);
        int width = settings.get(AriiFamily.WIDTH);
        images = settings.get(ChoiceSettings.ENCODER).equals(ChoiceSettings.PATCHES)
                ? new PatchEncoder(parameters, "image", side, 1, width, features)
                : new ScatteringEncoder(parameters, side, width, features, settings.get(AriiFamily.GROUPS));
        perFeature = Mlp.of(parameters, "rule.feature", Masks.PANELS, hidden, hidden / 2, dimension);
        merge = settings.get(AriiFamily.MIX_RULE)
                ? Optional.of(Residual.of(parameters, "rule.merge", features * dimension))
                : Optional.empty();
        quantiser = Quantiser.of(
                parameters,
                settings.get(AriiFamily.CODES),
                dimension,
                settings.get(AriiFamily.WARM_CODEBOOK),
                settings.get(TrainingSettings.SEED));
    }

    @Override
    public Reasoning read(Tensor pixels, boolean withWhite) {
        Embeddings z = Embeddings.of(pixels, settings.get(ChoiceSettings.SIDE), withWhite, images, features);
        Tensor h = encodeRules(Grid.ROWS.gather(z.panels(), PAIRED_ROWS))
                .reshape(-1, Grid.PAIRS.size(), ruleWidth()); // (B, pair, rule)
        int quantised = quantisesAll() ? Grid.PAIRS.size() : 1;
        Quantiser.Lookup lookup = quantiser.lookUp(h.slice(1, 0, quantised));
        if (pixels.trace().isTraining()) {
            pixels.trace().afterGradients(() -> quantiser.update(lookup));
        }
        Tensor q = lookup.straightThrough().reshape(-1, quantised, ruleWidth()); // (B, quantised pair, rule)
        Tensor r = quantisesAll()
                ? q
                : Tensor.concat(1, q, h.slice(1, 1, Grid.PAIRS.size()).asFloat());
        r.trace().mark(RULES_LAYER, r);
        Tensor codes = lookup.indices().reshape(-1, quantised * features); // (B, quantised pair·feature)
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
        Tensor h = encodeRules(filled);
        Tensor rules = (quantisesAll() ? quantiser.lookUp(h).straightThrough() : h.asFloat())
                .reshape(-1, masks.perPuzzle() * Pictures.CONTEXT, ruleWidth()); // (B, mask·substitute, rule)
        Tensor scores = rules.times(reasoning.rule().unsqueeze(1))
                .sum(-1)
                .reshape(-1, Pictures.CONTEXT); // (B·mask, substitute)
        return scores.crossEntropy(masks.chosen().argmax(-1).reshape(-1)); // (B·mask)
    }

    /** Takes embeddings whose panels come in sixes, each a pair of rows. */
    private Tensor encodeRules(Tensor pairs) {
        Tensor byFeature = pairs.reshape(-1, Masks.PANELS, features) // (pair, panel, feature)
                .transpose()
                .reshape(-1, Masks.PANELS); // (pair·feature, panel)
        Tensor rules = perFeature.applyToMany(byFeature).reshape(-1, ruleWidth()); // (pair, rule)
        return merge.map(across -> across.apply(rules)).orElse(rules);
    }

    private boolean quantisesAll() {
        return settings.get(AriiFamily.QUANTISED).equals(AriiFamily.ALL_PAIRS);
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
