package org.ravenstream.exchange.tensorboard;

import com.google.common.io.LittleEndianDataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.ravenstream.puzzles.InvalidInputException;

/** TensorFlow's records: a length, its checksum, the data, and their checksum, all little-endian. */
final class Framing {
    /** The bytes of a record besides its data. */
    static final int OVERHEAD = Long.BYTES + 2 * Integer.BYTES;

    private static final int MAX_DATA_BYTES = 1 << 30;
    private static final int MASK_DELTA = 0xa282ead8;

    private Framing() {}

    /** The next record's data; empty if the bytes that remain are not all of it. */
    static Optional<byte[]> read(InputStream source, long remaining) throws IOException {
        if (remaining < OVERHEAD) {
            return Optional.empty();
        }
        LittleEndianDataInputStream in = new LittleEndianDataInputStream(source);
        long length = in.readLong();
        check(bytesOf(length), in.readInt());
        if (length < 0 || length > MAX_DATA_BYTES) {
            throw new InvalidInputException("is over 1 GiB long");
        }
        if (length > remaining - OVERHEAD) {
            return Optional.empty();
        }
        byte[] data = new byte[(int) length];
        in.readFully(data);
        check(data, in.readInt());
        return Optional.of(data);
    }

    static void write(byte[] data, OutputStream out) throws IOException {
        byte[] length = bytesOf(data.length);
        out.write(littleEndian(OVERHEAD + data.length)
                .put(length)
                .putInt(checksum(length))
                .put(data)
                .putInt(checksum(data))
                .array());
    }

    private static void check(byte[] bytes, int checksum) {
        if (checksum(bytes) != checksum) {
            throw new InvalidInputException("has a wrong checksum");
        }
    }

    private static int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return Integer.rotateRight((int) crc.getValue(), 15) + MASK_DELTA;
    }

    private static byte[] bytesOf(long length) {
        return littleEndian(Long.BYTES).putLong(length).array();
    }

    private static ByteBuffer littleEndian(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
