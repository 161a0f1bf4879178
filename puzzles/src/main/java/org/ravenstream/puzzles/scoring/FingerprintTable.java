package org.ravenstream.puzzles.scoring;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A set of 64-bit hashes, in order and spread out so that each lies at, or just after, the place that its value
 * predicts. A lookup therefore costs one cache miss. A gap repeats the hash that follows it.
 *
 * @param homes how many of the first entries a hash can predict
 */
record FingerprintTable(int homes, LongBuffer entries) {
    private static final int GROUP = 256;

    /** Sorts the array that it is given. */
    static FingerprintTable of(long[] fingerprints) {
        Arrays.sort(fingerprints);
        int distinct = 0;
        for (long fingerprint : fingerprints) {
            if (distinct == 0 || fingerprint != fingerprints[distinct - 1]) {
                fingerprints[distinct++] = fingerprint;
            }
        }
        int homes = distinct + distinct / 4;
        int length = 0;
        for (int i = 0; i < distinct; i++) {
            length = Math.max(length, homeOf(fingerprints[i], homes)) + 1;
        }
        LongBuffer entries = LongBuffer.allocate(length);
        for (int i = 0; i < distinct; i++) {
            do {
                entries.put(fingerprints[i]);
            } while (entries.position() <= homeOf(fingerprints[i], homes));
        }
        return new FingerprintTable(homes, entries.flip());
    }

    /** The indices of the fingerprints that are in the set. */
    BitSet find(long[] fingerprints) {
        BitSet found = new BitSet(fingerprints.length);
        long[] atHome = new long[Math.min(GROUP, fingerprints.length)];
        for (int from = 0; from < fingerprints.length && homes > 0; from += GROUP) {
            int count = Math.min(GROUP, fingerprints.length - from);
            // No branch here depends on an entry, so the CPU waits for many cache misses at once.
            for (int i = 0; i < count; i++) {
                atHome[i] = entries.get(Math.min(homeOf(fingerprints[from + i], homes), entries.limit() - 1));
            }
            for (int i = 0; i < count; i++) {
                long wanted = fingerprints[from + i];
                if (atHome[i] == wanted || (atHome[i] < wanted && liesAfterHome(wanted))) {
                    found.set(from + i);
                }
            }
        }
        return found;
    }

    private boolean liesAfterHome(long fingerprint) {
        for (int at = homeOf(fingerprint, homes) + 1; at < entries.limit(); at++) {
            long entry = entries.get(at);
            if (entry >= fingerprint) {
                return entry == fingerprint;
            }
        }
        return false;
    }

    private static int homeOf(long fingerprint, int homes) {
        return (int) ((((fingerprint >> Integer.SIZE) - Integer.MIN_VALUE) * homes) >>> Integer.SIZE);
    }
}
