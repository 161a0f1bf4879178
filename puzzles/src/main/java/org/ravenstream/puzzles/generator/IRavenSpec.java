package org.ravenstream.puzzles.generator;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.Distractors;
import org.ravenstream.puzzles.iraven.IRaven;
import org.ravenstream.puzzles.iraven.SymbolicPuzzle;
import org.ravenstream.puzzles.iraven.Unseen;

/**
 * Generated I-RAVEN puzzles. A split takes its configurations in turn.
 *
 * @param perConfiguration puzzles of each, which are divided 6:2:2 between training, validation and test
 */
public record IRavenSpec(
        long seed, List<Configuration> configurations, int perConfiguration, Unseen unseen, Distractors distractors)
        implements DatasetSpec {
    public static final int MIN_PER_CONFIGURATION = 5;
    public static final int MAX_PER_CONFIGURATION = 1_000_000;

    public IRavenSpec {
        configurations = configurations.stream().distinct().sorted().toList();
        checkArgument(!configurations.isEmpty(), "there is no configuration");
        checkArgument(
                perConfiguration >= MIN_PER_CONFIGURATION && perConfiguration <= MAX_PER_CONFIGURATION,
                "%s puzzles for each configuration is out of range",
                perConfiguration);
    }

    /** As published: nothing is unseen, and the candidates are bisected. */
    public IRavenSpec(long seed, List<Configuration> configurations, int perConfiguration) {
        this(seed, configurations, perConfiguration, Unseen.NOTHING, Distractors.BISECTED);
    }

    @Override
    public Domain domain() {
        return Domain.CHOICES;
    }

    @Override
    public int size(Split split) {
        checkArgument(usualSplits().contains(split), "I-RAVEN has no %s split", split.label());
        int fifth = perConfiguration / 5;
        return configurations.size() * (split == Split.TRAIN ? perConfiguration - 2 * fifth : fifth);
    }

    @Override
    public boolean isGenerated(Split split) {
        return true;
    }

    /** A configuration's puzzles are the same whichever others the dataset has. */
    public SymbolicPuzzle puzzleAt(Split split, int index) {
        Configuration configuration = configurations.get(index % configurations.size());
        return IRaven.puzzle(
                configuration,
                unseen,
                split == Split.TEST,
                distractors,
                Seeds.random(seed, split.number(), configuration.label().hashCode(), index / configurations.size()));
    }
}
