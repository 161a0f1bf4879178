package org.ravenstream.puzzles.files;

import com.google.common.math.LongMath;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Rebuilds the tensors, dictionaries, lists and tuples of a pickle. It takes over every instruction by which the library
 * would construct an object, call a method or hash a container, so a file can have nothing run.
 */
final class TensorUnpickler extends Unpickler {
    private static final int MAX_INSTRUCTIONS = 2_000_000;
    private static final int MAX_KEY_LENGTH = 200;
    private static final Object SKIPPED = new Object();
    private static final Object NUMPY_ARRAY = new Object();

    /** A Python class or function, which is only ever a name. */
    private record Global(String name) {}

    private record Stored(String type, String key) {}

    /** A dictionary, without the items whose keys are not short text or whole numbers. */
    static final class Dictionary {
        final Map<String, @Nullable Object> items = new LinkedHashMap<>();

        /** Those of an object that stands for a dictionary, such as a namespace. */
        @Nullable
        Dictionary attributes;
    }

    private final BiFunction<NumberType, String, StoredArray.Storage> storages;
    private int instructions;

    /** Takes a way to find the storage with a key. */
    TensorUnpickler(BiFunction<NumberType, String, StoredArray.Storage> storages) {
        this.storages = storages;
    }

    @Override
    protected Object dispatch(short opcode) throws IOException {
        if (++instructions > MAX_INSTRUCTIONS) {
            throw new InvalidInputException(
                    "has a pickle of over " + MAX_INSTRUCTIONS + " instructions; save only the tensors");
        }
        switch (opcode) {
            case Opcodes.GLOBAL ->
                stack.add(new Global(PickleUtils.readline(input) + "." + PickleUtils.readline(input)));
            case Opcodes.STACK_GLOBAL -> {
                String name = shortText(stack.pop());
                stack.add(new Global(shortText(stack.pop()) + "." + name));
            }
            case Opcodes.REDUCE -> {
                Object arguments = stack.pop();
                stack.add(rebuild(stack.pop(), (Object[]) arguments));
            }
            case Opcodes.NEWOBJ -> {
                stack.pop();
                stack.add(
                        stack.pop() instanceof Global type && isRecordOfOptions(type.name())
                                ? new Dictionary()
                                : SKIPPED);
            }
            case Opcodes.NEWOBJ_EX -> skipObject(3);
            case Opcodes.BUILD -> {
                Object state = stack.pop();
                if (state instanceof Object[] parts && stack.peek() == NUMPY_ARRAY) {
                    stack.pop();
                    stack.add(unreadable(axes(parts[1])));
                } else if (state instanceof Dictionary attributes && stack.peek() instanceof Dictionary object) {
                    object.attributes = attributes;
                }
            }
            case Opcodes.EXT1, Opcodes.EXT2, Opcodes.EXT4, Opcodes.INST, Opcodes.OBJ, Opcodes.DICT, Opcodes.LONG ->
                throw new InvalidInputException("is not pickled as torch.save does it; save it again with that");
            case Opcodes.EMPTY_DICT -> stack.add(new Dictionary());
            case Opcodes.SETITEM -> {
                Object value = stack.pop();
                setItems(Arrays.asList(stack.pop(), value));
            }
            case Opcodes.SETITEMS -> setItems(stack.pop_all_since_marker());
            case Opcodes.APPEND -> append(Collections.singletonList(stack.pop()));
            case Opcodes.APPENDS -> append(stack.pop_all_since_marker());
            case Opcodes.ADDITEMS, Opcodes.POP_MARK -> stack.pop_all_since_marker();
            case Opcodes.FROZENSET -> {
                stack.pop_all_since_marker();
                skipObject(0);
            }
            default -> {
                checkClaimedLength(opcode);
                return super.dispatch(opcode);
            }
        }
        return NO_RETURN_VALUE;
    }

    @Override
    protected Object persistentLoad(Object id) {
        Object[] parts = (Object[]) id;
        return parts[1] instanceof Global type && parts[2] instanceof String key
                ? new Stored(type.name(), key)
                : SKIPPED;
    }

    /** The library allocates what a length claims before it reads. */
    private void checkClaimedLength(short opcode) throws IOException {
        int width = switch (opcode) {
            case Opcodes.BINSTRING, Opcodes.BINUNICODE, Opcodes.BINBYTES, Opcodes.LONG4 -> Integer.BYTES;
            case Opcodes.BINUNICODE8, Opcodes.BINBYTES8, Opcodes.BYTEARRAY8 -> Long.BYTES;
            default -> 0;
        };
        if (width > 0) {
            input.mark(width);
            long claimed = ByteBuffer.wrap(Arrays.copyOf(input.readNBytes(width), Long.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong();
            if (claimed < 0 || claimed > input.available()) {
                throw new EOFException();
            }
            input.reset();
        }
    }

    /** Training scripts keep their options in such classes: argparse's, Lightning's and EDM's. */
    private static boolean isRecordOfOptions(String type) {
        return Stream.of(".Namespace", ".AttributeDict", ".EasyDict").anyMatch(type::endsWith);
    }

    private Object rebuild(Object function, Object[] arguments) {
        return switch (function instanceof Global global ? global.name() : "") {
            case "collections.OrderedDict", "collections.defaultdict", "types.SimpleNamespace" -> new Dictionary();
            case "torch._utils._rebuild_tensor", "torch._utils._rebuild_tensor_v2" ->
                arguments[0] instanceof Stored stored ? tensor(stored.type(), arguments, 6) : SKIPPED;
            case "torch._utils._rebuild_tensor_v3" -> tensor(((Global) arguments[6]).name(), arguments, 7);
            case "torch._utils._rebuild_parameter", "torch._utils._rebuild_parameter_with_state" -> arguments[0];
            case "torch._tensor._rebuild_from_type_v2" ->
                function.equals(arguments[0]) ? SKIPPED : rebuild(arguments[0], (Object[]) arguments[2]);
            case "numpy.core.multiarray._reconstruct", "numpy._core.multiarray._reconstruct" -> NUMPY_ARRAY;
            default -> SKIPPED;
        };
    }

    /** A tensor with more than its usual arguments is a negated or conjugated view, whose numbers are not as stored. */
    private Object tensor(String typeName, Object[] arguments, int usualArguments) {
        Optional<NumberType> type = NumberType.named(typeName);
        return type.isEmpty() || arguments.length > usualArguments
                ? SKIPPED
                : StoredArray.strided(
                        storages.apply(type.get(), ((Stored) arguments[0]).key()),
                        axes(arguments[2]),
                        axes(arguments[3]),
                        ((Number) arguments[1]).longValue());
    }

    /** A NumPy array keeps its shape, so that a tensor beside it is not silently scored in its place. */
    private static StoredArray unreadable(List<Long> shape) {
        Supplier<Region> never = () -> {
            throw new InvalidInputException(
                    "has that array as a NumPy object, which is never rebuilt; save torch.from_numpy of it");
        };
        long size = shape.stream().reduce(1L, LongMath::saturatedMultiply);
        return StoredArray.packed(
                new StoredArray.Storage(NumberType.I1, ByteOrder.LITTLE_ENDIAN, size, never), shape, false);
    }

    private static List<Long> axes(Object tuple) {
        return Stream.of((Object[]) tuple)
                .limit(StoredArray.MAX_AXES + 1)
                .map(number -> ((Number) number).longValue())
                .toList();
    }

    private void skipObject(int operands) {
        IntStream.range(0, operands).forEach(unused -> stack.pop());
        stack.add(SKIPPED);
    }

    private void setItems(List<Object> keysAndValues) {
        if (stack.peek() instanceof Dictionary dictionary) {
            for (int i = 0; i < keysAndValues.size(); i += 2) {
                String key = shortText(keysAndValues.get(i));
                if (!key.isEmpty()) {
                    dictionary.items.put(key, keysAndValues.get(i + 1));
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // The library makes every list a list of objects.
    private void append(List<Object> items) {
        if (stack.peek() instanceof List<?> list) {
            ((List<Object>) list).addAll(items);
        }
    }

    /** Empty for any other value. */
    private static String shortText(Object value) {
        boolean fits = value instanceof Integer || (value instanceof String text && text.length() <= MAX_KEY_LENGTH);
        return fits ? value.toString() : "";
    }
}
