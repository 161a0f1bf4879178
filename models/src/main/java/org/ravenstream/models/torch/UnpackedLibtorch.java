package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/** A folder of libtorch's libraries, for DJL to load. */
record UnpackedLibtorch(Path folder) {
    private static final String VERSION_HEADER = "../include/torch/csrc/api/include/torch/version.h";
    private static final Pattern VERSION = Pattern.compile("#define TORCH_VERSION\\W+([\\w.]+)");
    private static final int CHUNK_BYTES = 1 << 22;

    /** Refuses any version but DJL's, since another would load and then crash the process. */
    static UnpackedLibtorch in(Path directory) throws IOException {
        UnpackedLibtorch found = Stream.of(directory.resolve("lib"), directory)
                .map(folder -> new UnpackedLibtorch(folder.toAbsolutePath()))
                .filter(candidate -> candidate.has("torch"))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(directory + " holds no " + System.mapLibraryName("torch")
                        + "; give the folder of an unpacked libtorch " + Libtorch.VERSION));
        String version = found.version();
        if (!version.equals(Libtorch.VERSION)) {
            throw new InvalidInputException("--libtorch: " + directory + " holds " + version + ", and DJL fits only "
                    + Libtorch.VERSION + "; for another version, give --pytorch the Python that has it");
        }
        return found;
    }

    /** GPUDirect's network driver needs InfiniBand's libraries, which few machines have, and nothing here calls it. */
    static boolean isNeedless(String file) {
        return file.startsWith("libcufile_rdma");
    }

    List<String> needlessFiles() {
        return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(UnpackedLibtorch::isNeedless)
                .toList();
    }

    boolean hasCuda() {
        return has("torch_cuda");
    }

    boolean has(String library) {
        return Files.isRegularFile(file(library));
    }

    private Path file(String library) {
        return folder.resolve(System.mapLibraryName(library));
    }

    /** PyTorch's packages have a header that says. DJL's have only the libraries, which hold the number as a string. */
    private String version() throws IOException {
        Path header = file("torch").toRealPath().resolveSibling(VERSION_HEADER);
        Matcher stated = VERSION.matcher(Files.exists(header) ? Files.readString(header, ISO_8859_1) : "");
        if (stated.find()) {
            return stated.group(1);
        }
        return has("torch_cpu") && contains(file("torch_cpu"), '\0' + Libtorch.VERSION + '\0')
                ? Libtorch.VERSION
                : "another version of libtorch";
    }

    private static boolean contains(Path file, String text) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String window = "";
            while (!window.contains(text)) {
                byte[] chunk = in.readNBytes(CHUNK_BYTES);
                if (chunk.length == 0) {
                    return false;
                }
                window = window.substring(Math.max(0, window.length() - text.length())) + new String(chunk, ISO_8859_1);
            }
            return true;
        }
    }
}
