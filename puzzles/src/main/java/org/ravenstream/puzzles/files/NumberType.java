package org.ravenstream.puzzles.files;

import com.google.common.collect.ImmutableList;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The real number types of NumPy, safetensors and PyTorch, with the name that each gives them, if it has one. */
enum NumberType {
    BOOL(1, "b1", "BOOL", "torch.BoolStorage"),
    I1(1, "i1", "I8", "torch.CharStorage"),
    I2(2, "i2", "I16", "torch.ShortStorage"),
    I4(4, "i4", "I32", "torch.IntStorage"),
    I8(8, "i8", "I64", "torch.LongStorage"),
    U1(1, "u1", "U8", "torch.ByteStorage"),
    U2(2, "u2", "U16", "torch.uint16"),
    U4(4, "u4", "U32", "torch.uint32"),
    U8(8, "u8", "U64", "torch.uint64"),
    F2(2, "f2", "F16", "torch.HalfStorage"),
    F4(4, "f4", "F32", "torch.FloatStorage"),
    F8(8, "f8", "F64", "torch.DoubleStorage"),
    BRAIN_FLOAT(2, "BF16", "torch.BFloat16Storage"),
    E4M3(1, "F8_E4M3", "torch.float8_e4m3fn"),
    E5M2(1, "F8_E5M2", "torch.float8_e5m2");

    private final int bytes;
    private final ImmutableList<String> names;

    NumberType(int bytes, String... names) {
        this.bytes = bytes;
        this.names = ImmutableList.copyOf(names);
    }

    /** The three libraries' names never clash. */
    static Optional<NumberType> named(String name) {
        return Stream.of(values()).filter(type -> type.names.contains(name)).findFirst();
    }

    int bytes() {
        return bytes;
    }

    double minusOne() {
        return Set.of(U1, U2, U4, U8).contains(this) ? Math.scalb(1.0, Byte.SIZE * bytes) - 1 : -1;
    }

    double read(ByteBuffer buffer, int at) {
        return switch (this) {
            case I1 -> buffer.get(at);
            case I2 -> buffer.getShort(at);
            case I4 -> buffer.getInt(at);
            case I8 -> (double) buffer.getLong(at);
            case BOOL, U1 -> Byte.toUnsignedInt(buffer.get(at));
            case U2 -> Short.toUnsignedInt(buffer.getShort(at));
            case U4 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
            case U8 -> (double) buffer.getLong(at) + (buffer.getLong(at) < 0 ? 0x1p64 : 0);
            case F2 -> half(buffer.getShort(at));
            case F4 -> buffer.getFloat(at);
            case F8 -> buffer.getDouble(at);
            case BRAIN_FLOAT -> Float.intBitsToFloat(buffer.getShort(at) << Short.SIZE);
            case E4M3 -> (buffer.get(at) & 0x7f) == 0x7f ? Double.NaN : finite(buffer.get(at), 4, 3);
            case E5M2 -> half((short) (buffer.get(at) << Byte.SIZE));
        };
    }

    private static double half(short bits) {
        if ((bits & 0x7c00) == 0x7c00) {
            return (bits & 0x3ff) == 0 ? bits * Double.POSITIVE_INFINITY : Double.NaN;
        }
        return finite(bits, 5, 10);
    }

    /** A small IEEE-like float, whose sign bit has been extended. */
    private static double finite(int bits, int exponentBits, int fractionBits) {
        int exponent = (bits >> fractionBits) & ((1 << exponentBits) - 1);
        int fraction = bits & ((1 << fractionBits) - 1);
        int bias = (1 << (exponentBits - 1)) - 1;
        double significand = exponent == 0 ? fraction : fraction + (1 << fractionBits);
        return Math.copySign(Math.scalb(significand, Math.max(1, exponent) - bias - fractionBits), (double) bits);
    }
}
