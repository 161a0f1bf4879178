package org.ravenstream.puzzles.scoring;

import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;

/** Running counts of well-formedness and rule consistency. The command line and the evaluators share them. */
public final class ConsistencyCounts {
    private final long[] rowsByRule = new long[Rule.COUNT];
    private final long[] c3ByRule = new long[Rule.COUNT];
    private long matrices;
    private long wellFormedSlots;
    private long wellFormedMatrices;
    private long validRows;
    private long c3;
    private long c23;

    /** Counts a matrix, and returns the checker's verdict on it. */
    public Verdict add(Matrix matrix) {
        int wellFormed = matrix.wellFormedSlots();
        matrices++;
        wellFormedSlots += wellFormed;
        wellFormedMatrices += wellFormed == Matrix.PANELS * Matrix.SLOTS ? 1 : 0;

        Verdict verdict = Checker.check(matrix);
        for (RuleSet row : verdict.rows()) {
            validRows += row.isEmpty() ? 0 : 1;
            count(row, rowsByRule);
        }
        count(verdict.shared(), c3ByRule);
        c3 += verdict.isC3() ? 1 : 0;
        c23 += verdict.isC23() ? 1 : 0;
        return verdict;
    }

    private static void count(RuleSet rules, long[] byRule) {
        for (long rest = rules.bits(); rest != 0; rest &= rest - 1) {
            byRule[Long.numberOfTrailingZeros(rest)]++;
        }
    }

    public long matrices() {
        return matrices;
    }

    public long rows() {
        return matrices * Matrix.ROWS;
    }

    public long slots() {
        return matrices * Matrix.PANELS * Matrix.SLOTS;
    }

    public long wellFormedSlots() {
        return wellFormedSlots;
    }

    public long wellFormedMatrices() {
        return wellFormedMatrices;
    }

    public long validRows() {
        return validRows;
    }

    public long c2() {
        return c23 - c3;
    }

    public long c3() {
        return c3;
    }

    public long c23() {
        return c23;
    }

    public long rowsOf(Rule rule) {
        return rowsByRule[rule.id()];
    }

    public long c3Of(Rule rule) {
        return c3ByRule[rule.id()];
    }
}
