package org.ravenstream.models.setmodel;

import com.google.common.math.IntMath;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.tensor.Array;

/** The questions for one pass of the background network. Many are alike, and those are asked once. */
final class Questions {
    static final String FACTS = "facts";
    static final String SITUATIONS = "situations";

    /** An open hash table of rows, counted from 1. A boxing map would take a tenth of a training step. */
    private final int[] rows;

    private final long[] facts;
    private final int[] situations;
    private int distinct;

    Questions(int capacity) {
        rows = new int[IntMath.ceilingPowerOfTwo(2 * capacity)];
        facts = new long[capacity];
        situations = new int[capacity];
    }

    /** Returns the row of the network's output that answers it. */
    int add(BackgroundQuestion question) {
        long told = question.facts();
        int at = Long.hashCode(told * 0x9E3779B97F4A7C15L) & (rows.length - 1);
        while (rows[at] != 0 && facts[rows[at] - 1] != told) {
            at = (at + 1) & (rows.length - 1);
        }
        if (rows[at] == 0) {
            facts[distinct] = told;
            situations[distinct] = question.situation();
            rows[at] = ++distinct;
        }
        return rows[at] - 1;
    }

    int situation(int row) {
        return situations[row];
    }

    Map<String, Array> inputs() {
        float[] told = new float[distinct * BackgroundQuestion.FACTS_TOLD];
        for (int row = 0; row < distinct; row++) {
            for (int fact = 0; fact < BackgroundQuestion.FACTS_TOLD; fact++) {
                told[row * BackgroundQuestion.FACTS_TOLD + fact] = BackgroundQuestion.fact(facts[row], fact);
            }
        }
        return Map.of(
                FACTS, Array.of(told, distinct, BackgroundQuestion.FACTS_TOLD),
                SITUATIONS, Array.tabulate(List.of(distinct), row -> situations[row]));
    }
}
