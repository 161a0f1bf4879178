package org.ravenstream.puzzles.generator;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Names a training split that a user gave.
 *
 * @param digest of its matrices, as {@link #digestOf} takes it
 */
public record Supplied(int count, String digest) {
    private static final Pattern TEXT = Pattern.compile("([1-9]\\d{0,7}):([0-9a-f]{64})");

    public static Supplied of(List<Matrix> matrices) {
        return new Supplied(matrices.size(), digestOf(matrices));
    }

    /** SHA-256, in hex, of all cells in order. */
    public static String digestOf(Iterable<Matrix> matrices) {
        Hasher digest = Hashing.sha256().newHasher();
        matrices.forEach(matrix -> digest.putBytes(matrix.toBytes()));
        return digest.hash().toString();
    }

    /** Reads what {@link #toString} writes. */
    public static Supplied parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new InvalidInputException("'" + text + "' does not name a training set; give its file to --train");
        }
        return new Supplied(Integer.parseInt(parts.group(1)), parts.group(2));
    }

    @Override
    public String toString() {
        return count + ":" + digest;
    }
}
