package org.ravenstream.puzzles.generator;

import java.util.List;
import org.ravenstream.puzzles.Domain;

/** Everything that decides a dataset's content. */
public sealed interface DatasetSpec permits MatrixSpec, IRavenSpec, ImportedSpec {
    Domain domain();

    /** The splits that are made unasked, in the order that they are needed. */
    default List<Split> usualSplits() {
        return domain() == Domain.CHOICES ? Split.OF_CHOICES : List.of(Split.TRAIN, Split.TEST, Split.CONTROL);
    }

    int size(Split split);

    /** Whether a producer can make the split, which otherwise comes from a user's files. */
    boolean isGenerated(Split split);
}
