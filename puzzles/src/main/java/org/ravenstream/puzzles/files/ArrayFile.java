package org.ravenstream.puzzles.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The arrays of real numbers in a {@code .npy}, {@code .npz}, {@code .safetensors} or {@code .pt} file.
 *
 * @param arrays by name; a file's only array may have the empty one. A list of batches is one array, beside its items
 * @param options what the file says beside its arrays, by the last key that leads there
 */
public record ArrayFile(Path path, Map<String, StoredArray> arrays, Map<String, String> options) {
    private static final String FORMATS = ".npy, .npz, .safetensors or .pt";
    private static final Pattern NAME = Pattern.compile("(?i)[^.].*\\.(npy|npz|safetensors|pt|pth|ckpt|bin)");
    private static final int MAX_LISTED = 8;

    public static ArrayFile open(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new InvalidInputException(path + (Files.exists(path) ? " is not a file" : " does not exist")
                    + "; give a " + FORMATS + " file");
        }
        try {
            return read(path);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(path + " " + e.getMessage());
        }
    }

    /** Whether a file is named as such files are, and not hidden. */
    public static boolean isNamedSo(Path path) {
        return NAME.matcher(String.valueOf(path.getFileName())).matches();
    }

    /** Names vary, such as .pth and .ckpt, so the first bytes decide the format. */
    private static ArrayFile read(Path path) throws IOException {
        Region file = Region.of(path);
        String start = new String(file.stream().readNBytes(Long.BYTES + 1), ISO_8859_1);
        if (start.length() <= Long.BYTES) {
            throw truncatedHeader();
        }
        if (start.startsWith(NpyHeader.MAGIC)) {
            NpyHeader header = NpyHeader.read(file.stream());
            StoredArray array = header.array(file.size(), () -> file)
                    .orElseThrow(() -> new InvalidInputException(
                            "holds elements of type '" + header.type() + "'; save an array of integers or floats"));
            return new ArrayFile(path, Map.of("", array), Map.of());
        }
        if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
            ZipArchive zip = new ZipArchive(path);
            Optional<String> folder = TorchFile.folderIn(zip);
            return folder.isPresent()
                    ? TorchFile.read(path, zip, folder.get())
                    : new ArrayFile(path, readNpz(zip), Map.of());
        }
        if (start.endsWith("{")) {
            return readSafetensors(path, file);
        }
        throw new InvalidInputException(
                start.startsWith("\u0080")
                        ? "is a plain pickle, or from PyTorch before 1.6; load it and save it with a newer torch.save"
                        : "is not a " + FORMATS + " file; save it as one");
    }

    static InvalidInputException truncatedHeader() {
        return new InvalidInputException("is truncated inside its header; copy or save it again");
    }

    private static Map<String, StoredArray> readNpz(ZipArchive zip) throws IOException {
        Map<String, StoredArray> arrays = new LinkedHashMap<>();
        for (String entry : zip.names()) {
            if (entry.endsWith(".npy")) {
                try (InputStream in = zip.open(entry)) {
                    NpyHeader.read(in)
                            .array(zip.size(entry), () -> zip.region(entry))
                            .ifPresent(array -> arrays.put(entry.replaceFirst("\\.npy$", ""), array));
                }
            }
        }
        return arrays;
    }

    private static ArrayFile readSafetensors(Path path, Region file) throws IOException {
        SafetensorsHeader header = SafetensorsHeader.read(file.stream());
        Map<String, StoredArray> arrays = new LinkedHashMap<>();
        long offset = header.length();
        for (SafetensorsHeader.Entry entry : header.entries()) {
            if (entry.bytes() > file.size() - offset) {
                throw new InvalidInputException(
                        "is truncated: it lacks data that its header claims; copy or save it again");
            }
            Region data = file.slice(offset, entry.bytes());
            NumberType.named(entry.type())
                    .map(type -> new StoredArray.Storage(type, ByteOrder.LITTLE_ENDIAN, data.size(), () -> data))
                    .ifPresent(storage -> arrays.put(entry.name(), StoredArray.packed(storage, entry.shape(), false)));
            offset += entry.bytes();
        }
        return new ArrayFile(path, arrays, header.metadata());
    }

    /**
     * The one array with a wanted shape. Given any {@code keys}, a file whose arrays its user named must have one.
     *
     * @param shapes the wanted shapes, in words
     */
    ChosenArray choose(Predicate<List<Long>> isWanted, String shapes, List<String> keys) {
        Map<String, StoredArray> named = Maps.filterKeys(arrays, keys::contains);
        boolean needsNoKey = arrays.isEmpty() || arrays.containsKey("") || arrays.containsKey(MatrixWriter.MATRICES);
        if (!keys.isEmpty() && named.isEmpty() && !needsNoKey) {
            throw new InvalidInputException(path + " has no array " + String.join(" or ", keys)
                    + "; give --key for one of " + describe(arrays));
        }
        Map<String, StoredArray> candidates = named.isEmpty() ? arrays : named;
        Map<String, StoredArray> fitting = Maps.filterEntries(
                candidates,
                array -> !candidates.containsKey(listOf(array.getKey()))
                        && isWanted.test(ChosenArray.of(array).array().shape()));
        if (fitting.size() > 1) {
            throw new InvalidInputException(
                    path + " has several arrays that could be meant: " + describe(fitting) + "; name one with --key");
        }
        if (candidates.isEmpty()) {
            throw new InvalidInputException(
                    path + " holds no array of real numbers; save a tensor, or a dictionary of them");
        }
        if (fitting.isEmpty()) {
            throw new InvalidInputException(path + " has the shape" + (candidates.size() == 1 ? " " : "s ")
                    + describe(candidates) + "; reshape it to one of " + shapes);
        }
        return ChosenArray.of(fitting.entrySet().iterator().next());
    }

    /** The name of the list that an array would be an item of. No array has the name that stands for none. */
    private static String listOf(String name) {
        return name.matches("(.*/)?\\d+") ? name.replaceFirst("/?\\d+$", "") : name + "/";
    }

    private static String describe(Map<String, StoredArray> arrays) {
        return arrays.entrySet().stream()
                        .limit(MAX_LISTED)
                        .map(array -> (array.getKey() + " "
                                        + StoredArray.format(array.getValue().shape()))
                                .strip())
                        .collect(joining(", "))
                + (arrays.size() > MAX_LISTED ? " and more" : "");
    }
}
