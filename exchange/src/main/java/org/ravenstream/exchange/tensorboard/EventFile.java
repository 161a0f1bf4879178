package org.ravenstream.exchange.tensorboard;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;

/** The scalars of one event file. It reads on from where it stopped, since images make such files large. */
public final class EventFile {
    private static final int MAX_ENTRIES = 20_000_000;

    /** What a file says about scalars. */
    public sealed interface Entry {}

    /** One value of a tag, and when it was logged, in seconds since 1970. */
    public record Logged(String tag, long step, double value, double seconds) implements Entry {}

    /** A job has restarted, and what was logged from this step on no longer counts. */
    public record Purge(long fromStep) implements Entry {}

    private final Path path;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> otherTags = new HashSet<>();
    private final Map<ByteString, String> tags = new HashMap<>();

    /** Some writers name a tag's plugin only with its first value. */
    private final Set<String> scalarTags = new HashSet<>();

    private byte[] firstRecord = new byte[0];
    private double started;
    private long position;
    private boolean endsInMidRecord;

    public EventFile(Path path) {
        this.path = path;
    }

    /** Takes in the whole records that have been added, or all of them if the file has been replaced. */
    public void readOn() throws IOException {
        long size = Files.size(path);
        try {
            if (position > 0 && isReplaced(size)) {
                List.of(entries, otherTags, scalarTags).forEach(known -> known.clear());
                position = 0;
            }
            readUpTo(size);
        } catch (InvalidProtocolBufferException e) {
            throw damaged("is not an event");
        } catch (EOFException shortenedMeanwhile) {
            // The next reading finds it replaced.
        }
        endsInMidRecord = position < size;
    }

    private boolean isReplaced(long size) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return size < position || !Arrays.equals(next(in, size).orElse(null), firstRecord);
        }
    }

    private void readUpTo(long size) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path), 1 << 16)) {
            in.skipNBytes(position);
            for (Optional<byte[]> data = next(in, size - position);
                    data.isPresent();
                    data = next(in, size - position)) {
                if (entries.size() >= MAX_ENTRIES) {
                    throw new InvalidInputException(path + " has over " + MAX_ENTRIES + " values; log less often");
                }
                ProtoMessage event = ProtoMessage.parse(UnsafeByteOperations.unsafeWrap(data.get()));
                entries.addAll(entriesOf(event));
                if (position == 0) {
                    firstRecord = data.get();
                    started = event.float64(Fields.EVENT_WALL_TIME);
                }
                position += Framing.OVERHEAD + data.get().length;
            }
        }
    }

    private Optional<byte[]> next(InputStream in, long remaining) throws IOException {
        try {
            return Framing.read(in, remaining);
        } catch (InvalidInputException e) {
            throw damaged(Reasons.of(e));
        }
    }

    private List<Entry> entriesOf(ProtoMessage event) throws IOException {
        long step = event.whole(Fields.EVENT_STEP);
        if (event.message(Fields.EVENT_SESSION_LOG).whole(Fields.SESSION_STATUS) == Fields.STATUS_START) {
            return List.of(new Purge(step));
        }
        List<Entry> found = new ArrayList<>();
        for (ProtoMessage value : event.message(Fields.EVENT_SUMMARY).messages(Fields.SUMMARY_VALUE)) {
            String tag = tags.computeIfAbsent(value.bytes(Fields.VALUE_TAG), ByteString::toStringUtf8);
            numberOf(tag, value)
                    .ifPresentOrElse(
                            number -> found.add(new Logged(tag, step, number, event.float64(Fields.EVENT_WALL_TIME))),
                            () -> otherTags.add(tag));
        }
        return found;
    }

    /** PyTorch writes a plain number, and TensorFlow 2 a tensor for the plugin {@code scalars}. */
    private OptionalDouble numberOf(String tag, ProtoMessage value) throws IOException {
        if (value.has(Fields.VALUE_SIMPLE)) {
            return OptionalDouble.of(value.float32(Fields.VALUE_SIMPLE));
        }
        ProtoMessage plugin = value.message(Fields.VALUE_METADATA).message(Fields.METADATA_PLUGIN);
        if (plugin.bytes(Fields.PLUGIN_NAME).toStringUtf8().equals("scalars")) {
            scalarTags.add(tag);
        }
        return scalarTags.contains(tag) ? onlyNumberOf(value.message(Fields.VALUE_TENSOR)) : OptionalDouble.empty();
    }

    /** A tensor has its numbers as raw bytes, or packed in its type's field, where whole ones are varints. */
    private static OptionalDouble onlyNumberOf(ProtoMessage tensor) throws IOException {
        int type = (int) tensor.whole(Fields.TENSOR_TYPE);
        boolean isRaw = tensor.has(Fields.TENSOR_CONTENT);
        int packed = switch (type) {
            case Fields.TYPE_FLOAT -> Fields.TENSOR_FLOATS;
            case Fields.TYPE_DOUBLE -> Fields.TENSOR_DOUBLES;
            case Fields.TYPE_INT -> Fields.TENSOR_INTS;
            case Fields.TYPE_LONG -> Fields.TENSOR_LONGS;
            default -> 0;
        };
        CodedInputStream numbers =
                tensor.bytes(isRaw ? Fields.TENSOR_CONTENT : packed).newCodedInput();
        if (packed == 0 || numbers.isAtEnd()) {
            return OptionalDouble.empty();
        }
        double number = switch (type) {
            case Fields.TYPE_FLOAT -> numbers.readFloat();
            case Fields.TYPE_DOUBLE -> numbers.readDouble();
            case Fields.TYPE_INT -> isRaw ? numbers.readSFixed32() : numbers.readInt32();
            default -> (double) (isRaw ? numbers.readSFixed64() : numbers.readInt64());
        };
        return numbers.isAtEnd() ? OptionalDouble.of(number) : OptionalDouble.empty();
    }

    private InvalidInputException damaged(String cause) {
        return new InvalidInputException(path + ": the record at byte " + position + " " + cause
                + (position == 0
                        ? ", so this is no event file, or a damaged one; copy it again, or move it away"
                        : ", so the file is damaged; copy it again, or import a copy of its first " + position
                                + " bytes"));
    }

    public Path path() {
        return path;
    }

    /** In the order of the file. */
    public List<Entry> entries() {
        return entries;
    }

    /** The tags of images, histograms and the like. */
    public Set<String> otherTags() {
        return otherTags;
    }

    /** The time of its first event. */
    public double started() {
        return started;
    }

    /** As when its writer was killed, or is still at work. */
    public boolean endsInMidRecord() {
        return endsInMidRecord;
    }
}
