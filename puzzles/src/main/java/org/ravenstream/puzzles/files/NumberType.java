package org.ravenstream.puzzles.files;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The element types of NumPy that can hold a matrix, by their type codes. */
enum NumberType {
    I1(1),
    I2(2),
    I4(4),
    I8(8),
    U1(1),
    U2(2),
    U4(4),
    U8(8),
    F2(2),
    F4(4),
    F8(8);

    private final int bytes;

    NumberType(int bytes) {
        this.bytes = bytes;
    }

    static Optional<NumberType> withCode(String code) {
        return Stream.of(values())
                .filter(type -> type.name().toLowerCase(Locale.ROOT).equals(code))
                .findFirst();
    }

    int bytes() {
        return bytes;
    }

    double read(ByteBuffer buffer, int at) {
        return switch (this) {
            case I1 -> buffer.get(at);
            case I2 -> buffer.getShort(at);
            case I4 -> buffer.getInt(at);
            case I8 -> (double) buffer.getLong(at);
            case U1 -> Byte.toUnsignedInt(buffer.get(at));
            case U2 -> Short.toUnsignedInt(buffer.getShort(at));
            case U4 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
            case U8 -> (double) buffer.getLong(at) + (buffer.getLong(at) < 0 ? 0x1p64 : 0);
            case F2 -> half(buffer.getShort(at));
            case F4 -> buffer.getFloat(at);
            case F8 -> buffer.getDouble(at);
        };
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 0x1f;
        int fraction = bits & 0x3ff;
        double magnitude;
        if (exponent == 0x1f) {
            magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else {
            magnitude =
                    exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(fraction + 1024.0, exponent - 25);
        }
        return bits < 0 ? -magnitude : magnitude;
    }
}
