package org.ravenstream.exchange.tensorboard;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOConsumer;

/** Writes events as PyTorch does, which every version of TensorBoard reads. Times are seconds since 1970. */
public record EventWriter(OutputStream out) {
    private static final int BUFFER_BYTES = 64;

    /** Starts a file. */
    public void version(double seconds) throws IOException {
        event(seconds, 0, event -> event.writeString(Fields.EVENT_FILE_VERSION, "brain.Event:2"));
    }

    /** Has readers discard all earlier values from a step on. */
    public void purge(long fromStep, double seconds) throws IOException {
        byte[] start = message(log -> log.writeInt64(Fields.SESSION_STATUS, Fields.STATUS_START));
        event(seconds, fromStep, event -> event.writeByteArray(Fields.EVENT_SESSION_LOG, start));
    }

    /** The value becomes a float32. */
    public void scalar(String tag, long step, double number, double seconds) throws IOException {
        byte[] value = message(fields -> {
            fields.writeString(Fields.VALUE_TAG, tag);
            fields.writeFloat(Fields.VALUE_SIMPLE, (float) number);
        });
        byte[] summary = message(fields -> fields.writeByteArray(Fields.SUMMARY_VALUE, value));
        event(seconds, step, event -> event.writeByteArray(Fields.EVENT_SUMMARY, summary));
    }

    private void event(double seconds, long step, IOConsumer<CodedOutputStream> content) throws IOException {
        Framing.write(
                message(event -> {
                    event.writeDouble(Fields.EVENT_WALL_TIME, seconds);
                    event.writeInt64(Fields.EVENT_STEP, step);
                    content.accept(event);
                }),
                out);
    }

    private static byte[] message(IOConsumer<CodedOutputStream> fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream coded = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
        fields.accept(coded);
        coded.flush();
        return bytes.toByteArray();
    }
}
