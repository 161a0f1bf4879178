package org.ravenstream.exchange.tensorboard;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A protocol buffer, read without its schema. A field that is absent is zero or empty. */
record ProtoMessage(UnknownFieldSet fields) {
    static ProtoMessage parse(ByteString bytes) throws IOException {
        return new ProtoMessage(UnknownFieldSet.parseFrom(bytes));
    }

    boolean has(int field) {
        return fields.hasField(field);
    }

    long whole(int field) {
        return last(fields.getField(field).getVarintList(), 0L);
    }

    float float32(int field) {
        return Float.intBitsToFloat(last(fields.getField(field).getFixed32List(), 0));
    }

    double float64(int field) {
        return Double.longBitsToDouble(last(fields.getField(field).getFixed64List(), 0L));
    }

    ByteString bytes(int field) {
        return last(fields.getField(field).getLengthDelimitedList(), ByteString.EMPTY);
    }

    ProtoMessage message(int field) throws IOException {
        return parse(bytes(field));
    }

    List<ProtoMessage> messages(int field) throws IOException {
        List<ProtoMessage> messages = new ArrayList<>();
        for (ByteString bytes : fields.getField(field).getLengthDelimitedList()) {
            messages.add(parse(bytes));
        }
        return messages;
    }

    /** Of a field that is written twice, the last value stands. */
    private static <T> T last(List<T> values, T absent) {
        return values.isEmpty() ? absent : values.get(values.size() - 1);
    }
}
