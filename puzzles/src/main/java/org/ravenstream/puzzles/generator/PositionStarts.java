package org.ravenstream.puzzles.generator;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Relation;
import org.ravenstream.puzzles.rules.Relations;

/** The first two panels of every position-rule triple, indexed by the sizes of its three sets. */
final class PositionStarts {
    private static final int SETS = 1 << Matrix.SLOTS;
    private static final int SIZES = Matrix.SLOTS + 1;

    private final int[][] pairsBySizes;

    PositionStarts() {
        List<IntStream.Builder> pairs =
                Stream.generate(IntStream::builder).limit(1000).toList();
        for (int a = 1; a < SETS; a++) {
            for (int b = 1; b < SETS; b++) {
                for (Relation relation : Relation.LOGIC) {
                    int c = relation.combine(a, b);
                    if (Relations.ofPositions(a, b, c).isPresent()) {
                        pairs.get(index(new Triple(a, b, c).sizes())).add(a * SETS + b);
                    }
                }
            }
        }
        pairsBySizes = pairs.stream().map(builder -> builder.build().toArray()).toArray(int[][]::new);
    }

    /**
     * The start of a triple with these sizes or, if there is none, with another third size. Its third set is empty.
     * The first two sizes must be an open pair.
     */
    Triple draw(Triple sizes, RandomGenerator random) {
        int[] pairs = pairsBySizes[index(sizes)];
        while (pairs.length == 0) {
            pairs = pairsBySizes[index(sizes.withThird(random.nextInt(SIZES)))];
        }
        int pair = pairs[random.nextInt(pairs.length)];
        return new Triple(pair / SETS, pair % SETS, 0);
    }

    private static int index(Triple sizes) {
        return (sizes.first() * SIZES + sizes.second()) * SIZES + sizes.third();
    }
}
