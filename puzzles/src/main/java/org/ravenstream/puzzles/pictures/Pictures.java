package org.ravenstream.puzzles.pictures;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** The sixteen square grey panels of an eight-choice puzzle: the context row by row, then the candidates. */
public final class Pictures {
    public static final int CONTEXT = 8;
    public static final int CANDIDATES = 8;
    public static final int PANELS = CONTEXT + CANDIDATES;
    public static final int WHITE = 255;
    public static final int MIN_SIDE = 8;

    /** Even pictures that do not compress then fit in one record of the log. */
    public static final int MAX_SIDE = 224;

    private final int side;
    private final byte[] pixels;

    /** The pixels are unsigned, in the order panel, row, column. They are shared, so treat them as read-only. */
    public Pictures(int side, byte[] pixels) {
        checkArgument(pixels.length == bytesAt(side), "%s bytes are not 16 panels of side %s", pixels.length, side);
        this.side = side;
        this.pixels = pixels;
    }

    /** Reads what {@link #deflate} writes. */
    public static Pictures inflate(int side, byte[] deflated) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
            return new Pictures(side, in.readNBytes(bytesAt(side) + 1));
        } catch (IOException e) {
            throw new IllegalArgumentException("the pictures are not a zlib stream", e);
        }
    }

    private static int bytesAt(int side) {
        checkArgument(side >= MIN_SIDE && side <= MAX_SIDE, "a side of %s is out of range", side);
        return PANELS * side * side;
    }

    public int side() {
        return side;
    }

    public byte[] pixels() {
        return pixels;
    }

    public byte[] panel(int panel) {
        return Arrays.copyOfRange(pixels, panel * side * side, (panel + 1) * side * side);
    }

    /** The pixels as a zlib stream. */
    public byte[] deflate() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(pixels);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The same pictures at another side, by area averaging. */
    public Pictures resized(int other) {
        if (other == side) {
            return this;
        }
        AreaAverage average = new AreaAverage(side, other);
        byte[] resized = new byte[bytesAt(other)];
        for (int panel = 0; panel < PANELS; panel++) {
            System.arraycopy(average.of(panel(panel)), 0, resized, panel * other * other, other * other);
        }
        return new Pictures(other, resized);
    }
}
