package org.ravenstream.models.torch;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Compiles {@code bridge.cpp} for a PyTorch, once. A bridge names no path, so it serves every installation of the same
 * build, and a node with no compiler can use one that another node made.
 *
 * @param compiler the one that the user chose, if any
 */
record BridgeCache(Path folder, Optional<String> compiler) {
    private static final String SOURCE = "bridge.cpp";

    static BridgeCache of(Map<String, String> environment) {
        Path caches = Optional.ofNullable(environment.get("XDG_CACHE_HOME"))
                .filter(path -> !path.isEmpty())
                .map(Path::of)
                .orElse(Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache"));
        return new BridgeCache(
                caches.resolve("ravenstream").toAbsolutePath(),
                Optional.ofNullable(environment.get("CXX")).filter(name -> !name.isBlank()));
    }

    Path bridgeFor(PyTorch pytorch, Consumer<String> notes) throws IOException {
        byte[] source = Resources.toByteArray(Resources.getResource(BridgeCache.class, SOURCE));
        // One version has several builds, such as PyPI's and conda-forge's, which the library's size tells apart.
        String build = Hashing.sha256()
                .newHasher()
                .putBytes(source)
                .putLong(Files.size(pytorch.library("torch_cpu")))
                .hash()
                .toString()
                .substring(0, 12);
        Path bridge = folder.resolve(String.join(
                        "-",
                        "bridge",
                        pytorch.version(),
                        pytorch.cxx11Abi() ? "cxx11" : "precxx11",
                        System.getProperty("os.arch"),
                        build)
                + ".so");
        if (!Files.exists(bridge)) {
            checkHasHeaders(pytorch);
            notes.accept("Compiling a bridge to PyTorch " + pytorch.version() + ", once, into " + folder);
            Path scratch = createScratch();
            try {
                // Commands that start together each compile their own, and whichever stays is whole.
                Files.move(
                        compile(pytorch, Files.write(scratch.resolve(SOURCE), source)),
                        bridge,
                        StandardCopyOption.ATOMIC_MOVE);
            } finally {
                MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        return bridge;
    }

    private Path createScratch() {
        try {
            return Files.createTempDirectory(Files.createDirectories(folder), "compiling");
        } catch (IOException e) {
            throw new InvalidInputException(
                    "--pytorch: cannot write in " + folder + "; set XDG_CACHE_HOME to a directory of your own");
        }
    }

    private static void checkHasHeaders(PyTorch pytorch) {
        if (pytorch.headers().stream().noneMatch(root -> Files.exists(root.resolve("ATen/Context.h")))) {
            throw new InvalidInputException("--pytorch: this PyTorch has no C++ headers in "
                    + pytorch.headers().get(0)
                    + "; install torch again with pip or from conda-forge, whose packages have them");
        }
    }

    private Path compile(PyTorch pytorch, Path source) throws IOException {
        Path besidePython = pytorch.programs().resolve("c++");
        String program = compiler.orElse(Files.isExecutable(besidePython) ? besidePython.toString() : "c++");
        Path compiled = source.resolveSibling("bridge.so");
        List<String> command = new ArrayList<>(List.of(program, "-shared", "-fPIC", "-O1", "-w"));
        command.add("-std=c++" + pytorch.standard());
        command.add("-D_GLIBCXX_USE_CXX11_ABI=" + (pytorch.cxx11Abi() ? 1 : 0));
        pytorch.headers().forEach(root -> command.add("-I" + root));
        command.addAll(List.of(source.toString(), "-o", compiled.toString()));
        command.addAll(List.of("-L" + pytorch.libraries(), "-ltorch_cpu", "-lc10"));
        String cure =
                "; install g++ (apt install g++, module load gcc, or conda-forge's cxx-compiler beside this Python),"
                        + " or set CXX to one that knows C++" + pytorch.standard();
        ProcessOutput output;
        try {
            output = ProcessOutput.of(command);
        } catch (IOException e) {
            throw new InvalidInputException("--pytorch: there is no C++ compiler " + program + cure);
        }
        if (!output.succeeded()) {
            Path log = Files.write(folder.resolve("failed-compilation.txt"), output.lines());
            throw new InvalidInputException("--pytorch: " + program + " cannot compile the bridge to PyTorch "
                    + pytorch.version() + " ("
                    + output.lines().stream()
                            .filter(line -> line.contains("error"))
                            .findFirst()
                            .orElse("it failed")
                    + "; the rest is in " + log + ")" + cure);
        }
        return compiled;
    }
}
