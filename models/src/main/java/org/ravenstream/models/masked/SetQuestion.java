package org.ravenstream.models.masked;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Attributes;

/**
 * The choice of a whole set. The strand's other two sets part its members into four groups, by their {@link Overlap}
 * pattern. A set's logit is the sum of three terms: one for its member if it has just one and otherwise for its size,
 * one for whether it takes none, some or all of each group, and one for how many members the strand then uses.
 */
final class SetQuestion implements Question {
    private static final int GROUPS = 4;
    private static final int SIZE_TERMS = Attributes.MEMBERS;
    private static final int USED_TERMS = SIZE_TERMS + Attributes.SIZES;
    private static final int SHARE_TERMS = USED_TERMS + Attributes.SIZES;
    static final int TERMS = SHARE_TERMS + IntMath.pow(3, GROUPS);

    /** A code is a single member, or else holds the number taken from each group in four bits above this. */
    private static final int BITS = 4;

    private final int everything;
    private final int[] groups = new int[GROUPS];
    private final int fewest;
    private final int most;
    private final int firstTerm;

    /** The set has from {@code fewest} to {@code most} members. */
    SetQuestion(int everything, int[] others, int fewest, int most, int firstTerm) {
        this.everything = everything;
        this.fewest = fewest;
        this.most = most;
        this.firstTerm = firstTerm;
        for (int group = 0; group < GROUPS; group++) {
            groups[group] = Overlap.members(everything, others, group);
        }
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>();
        for (int member = 0; fewest == 1 && 1 << member < everything; member++) {
            options.add(option(member, 1, member, takenBy(1 << member)));
        }
        addLarger(options, 0, 0, 0, 1);
        return options;
    }

    /** Goes through each number that can be taken from this group and the later ones. */
    private void addLarger(List<Option> options, int group, int taken, int size, int count) {
        if (group == GROUPS) {
            if (size >= Math.max(2, fewest)) {
                options.add(option(taken, count, SIZE_TERMS + size, taken));
            }
            return;
        }
        int members = Integer.bitCount(groups[group]);
        for (int k = 0, ways = 1; k <= Math.min(members, most - size); ways = ways * (members - k) / (k + 1), k++) {
            addLarger(options, group + 1, taken | k << shift(group), size + k, count * ways);
        }
    }

    private Option option(int code, int count, int ownTerm, int taken) {
        int shares = 0;
        for (int group = 0; group < GROUPS; group++) {
            int k = takenFrom(taken, group);
            shares = shares * 3 + (k == 0 ? 0 : k < Integer.bitCount(groups[group]) ? 1 : 2);
        }
        int used = Integer.bitCount(everything & ~groups[0]) + takenFrom(taken, 0);
        return new Option(
                code, count, firstTerm + ownTerm, firstTerm + SHARE_TERMS + shares, firstTerm + USED_TERMS + used);
    }

    @Override
    public int codeOf(int set) {
        return Integer.bitCount(set) == 1 ? Integer.numberOfTrailingZeros(set) : takenBy(set);
    }

    @Override
    public int draw(Option option, RandomGenerator random) {
        if (option.code() < Attributes.MEMBERS) {
            return 1 << option.code();
        }
        int set = 0;
        for (int group = 0; group < GROUPS; group++) {
            set |= Attributes.subset(groups[group], takenFrom(option.code(), group), random);
        }
        return set;
    }

    private int takenBy(int set) {
        int taken = 0;
        for (int group = 0; group < GROUPS; group++) {
            taken |= Integer.bitCount(set & groups[group]) << shift(group);
        }
        return taken;
    }

    private static int takenFrom(int taken, int group) {
        return taken >> shift(group) & (1 << BITS) - 1;
    }

    private static int shift(int group) {
        return BITS * (group + 1);
    }
}
