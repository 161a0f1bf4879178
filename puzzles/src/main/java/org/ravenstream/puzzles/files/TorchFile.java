package org.ravenstream.puzzles.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.razorvine.pickle.PickleException;
import org.jspecify.annotations.Nullable;
import org.ravenstream.puzzles.InvalidInputException;

/** The tensors of a file from {@code torch.save}: a ZIP of a pickle, and of the storages that it names. */
final class TorchFile {
    private static final String PICKLE = "data.pkl";
    private static final int MAX_PICKLE_BYTES = 64 << 20;
    private static final int MAX_DEPTH = 32;

    /** A container counts each time that it is reached, since a small pickle can share one very often. */
    private static final int MAX_VALUES = 2_000_000;

    private static final int MAX_TENSORS = 100_000;

    private final Map<String, StoredArray> tensors = new LinkedHashMap<>();
    private final Map<String, String> numbers = new LinkedHashMap<>();
    private final Deque<String> keys = new ArrayDeque<>();
    private int values;

    private TorchFile() {}

    /** The folder that holds all of such a file's entries. */
    static Optional<String> folderIn(ZipArchive zip) {
        return zip.names().stream()
                .filter(name -> name.matches("[^/]*/" + Pattern.quote(PICKLE)))
                .map(name -> name.substring(0, name.length() - PICKLE.length()))
                .findFirst();
    }

    /** By the keys that lead to each, with slashes between them. */
    static ArrayFile read(Path path, ZipArchive zip, String folder) throws IOException {
        if (zip.size(folder + PICKLE) > MAX_PICKLE_BYTES) {
            throw new InvalidInputException("has a pickle of over 64 MiB; save arrays as tensors, or in a .npy file");
        }
        ByteOrder order = byteOrder(zip, folder + "byteorder");
        Map<String, Region> regions = new HashMap<>();
        TensorUnpickler unpickler = new TensorUnpickler((type, key) -> {
            String entry = folder + "data/" + key;
            return new StoredArray.Storage(
                    type, order, zip.size(entry), () -> regions.computeIfAbsent(entry, zip::region));
        });
        TorchFile file = new TorchFile();
        try (InputStream pickle = zip.open(folder + PICKLE)) {
            file.collect(unpickler.loads(pickle.readAllBytes()));
        } catch (IOException
                | PickleException
                | ClassCastException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | NullPointerException e) {
            // An instruction that finds the wrong things on the stack fails in any of these ways.
            throw new InvalidInputException("has a damaged pickle; save it again with torch.save");
        }
        return new ArrayFile(path, file.tensors, file.numbers);
    }

    private static ByteOrder byteOrder(ZipArchive zip, String entry) throws IOException {
        if (!zip.names().contains(entry)) {
            return ByteOrder.LITTLE_ENDIAN;
        }
        try (InputStream in = zip.open(entry)) {
            return in.read() == 'b' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        }
    }

    private void collect(@Nullable Object value) {
        if (keys.size() > MAX_DEPTH || ++values > MAX_VALUES || tensors.size() > MAX_TENSORS) {
            throw new InvalidInputException("nests more than " + MAX_DEPTH + " deep, or holds over " + MAX_VALUES
                    + " values or " + MAX_TENSORS + " tensors; save only the tensors that are needed");
        }
        if (value instanceof StoredArray tensor) {
            tensors.put(String.join("/", keys), tensor);
        } else if (value instanceof TensorUnpickler.Dictionary dictionary) {
            dictionary.items.forEach(this::collectUnder);
            if (dictionary.attributes != null) {
                values += dictionary.attributes.items.size();
                dictionary.attributes.items.forEach(this::noteNumber);
            }
        } else if (value instanceof Object[] tuple) {
            collectEach(Arrays.asList(tuple));
        } else if (value instanceof List<?> list) {
            collectEach(list);
            if (list.size() > 1 && list.stream().allMatch(StoredArray.class::isInstance) && !areSingleMatrices(list)) {
                StoredArray.joined(list.stream().map(StoredArray.class::cast).toList())
                        .ifPresent(batches -> tensors.put(String.join("/", keys), batches));
            }
        }
    }

    /** Joined, matrices of the shape (9,9,3) would pass for nine times as many last panels. */
    private static boolean areSingleMatrices(List<?> items) {
        return items.stream()
                .allMatch(item ->
                        item instanceof StoredArray array && array.shape().equals(List.of(9L, 9L, 3L)));
    }

    private void collectEach(List<?> items) {
        IntStream.range(0, items.size()).forEach(i -> collectUnder(String.valueOf(i), items.get(i)));
    }

    private void noteNumber(String key, @Nullable Object value) {
        if (value instanceof Integer number && numbers.size() < MAX_TENSORS) {
            numbers.put(key, number.toString());
        }
    }

    private void collectUnder(String key, @Nullable Object value) {
        noteNumber(key, value);
        keys.addLast(key);
        collect(value);
        keys.removeLast();
    }
}
