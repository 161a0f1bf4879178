package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.InvalidInputException;

/** Finding a libtorch, and refusing one that cannot serve. Scripts stand in for Python and the compiler. */
@EnabledOnOs(OS.LINUX)
class LoadingTest {
    @TempDir
    Path folder;

    @Test
    void aLibtorchOfAnotherVersionIsRefusedWithOrWithoutItsHeaders() throws IOException {
        write("lib/libtorch.so", "");
        write("lib/libtorch_cpu.so", "\0" + "2.7.10\0" + "12.7.1\0");
        assertThatThrownBy(() -> UnpackedLibtorch.in(folder)).hasMessageContaining("holds another version");

        write("include/torch/csrc/api/include/torch/version.h", """
                #define TORCH_VERSION_MAJOR 2
                #define TORCH_VERSION \\
                  "2.11.0"
                """);
        assertThatThrownBy(() -> UnpackedLibtorch.in(folder)).hasMessageContainingAll("holds 2.11.0", "--pytorch");
    }

    @Test
    void djlsOwnLibtorchIsAcceptedAndGpuDirectIsLeftOut() throws IOException {
        Libtorch.version();
        Files.createSymbolicLink(folder.resolve("libtorch.so"), DjlEngine.file("torch"));
        Files.createSymbolicLink(folder.resolve("libtorch_cpu.so"), DjlEngine.file("torch_cpu"));
        write("libcufile.so.0", "");
        write("libcufile_rdma-1a2b.so.1", "");

        assertThat(UnpackedLibtorch.in(folder).needlessFiles()).containsExactly("libcufile_rdma-1a2b.so.1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo \"ModuleNotFoundError: No module named torch\"; exit 1 | cannot import torch (ModuleNotFoundError",
                "true | cannot import torch (it printed nothing)",
                "echo '{\"version\": \"2.0.1+cu118\"}' | has PyTorch 2.0.1+cu118; it must be 2.6 or later",
                "echo '{\"version\": \"1.13.0a0\"}' | has PyTorch 1.13.0a0"
            })
    void aPythonThatCannotServeIsRefused(String script, String message) throws IOException {
        String python = program("python", script);
        assertThatThrownBy(() -> PyTorch.of(python))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
        assertThatThrownBy(() -> PyTorch.of(python + "4")).hasMessageContaining("cannot run");
    }

    @Test
    void aBridgeIsCompiledOnceForEachVersionAndAbi() throws IOException {
        write("include/ATen/Context.h", "");
        BridgeCache cache = cacheWith(program("c++", "while [ \"$1\" != -o ]; do shift; done; touch \"$2\""));
        List<String> notes = new ArrayList<>();
        List<Path> bridges = new ArrayList<>();
        for (PyTorch each : List.of(
                pytorch("2.11.0+cu128", true),
                pytorch("2.11.0+cu128", true),
                pytorch("2.11.0+cu128", false),
                pytorch("2.12.0", true))) {
            bridges.add(cache.bridgeFor(each, notes::add));
        }

        assertThat(notes).hasSize(3);
        assertThat(bridges.get(0)).isEqualTo(bridges.get(1));
        assertThat(cache.folder().toFile().list()).hasSize(3);
    }

    @Test
    void aMissingHeaderOrCompilerNamesItsCureAndCachesNothing() throws IOException {
        PyTorch pytorch = pytorch("2.11.0", true);
        BridgeCache old = cacheWith(program("c++", "echo 'error: unrecognized option -std=c++17'; exit 1"));
        assertThatThrownBy(() -> old.bridgeFor(pytorch, note -> {}))
                .hasMessageContainingAll("no C++ headers", "install torch again");

        write("include/ATen/Context.h", "");
        assertThatThrownBy(() -> old.bridgeFor(pytorch, note -> {}))
                .hasMessageContainingAll("unrecognized option", "set CXX to one that knows C++17");
        assertThatThrownBy(() -> cacheWith("no-such-c++").bridgeFor(pytorch, note -> {}))
                .hasMessageContainingAll("there is no C++ compiler no-such-c++", "install g++");
        assertThat(old.folder().toFile().list()).containsExactly("failed-compilation.txt");
    }

    @Test
    void librariesAreLoadedAfterThoseThatTheyNeed() {
        Map<String, String> needs = Map.of("cudnn", "cublas", "cublas", "cudart", "orphan", "absent");
        Set<String> loaded = new HashSet<>(Set.of(""));
        Function<Path, String> loader = file -> {
            if (!loaded.contains(needs.getOrDefault(file.toString(), ""))) {
                throw new UnsatisfiedLinkError(file + " needs another");
            }
            loaded.add(file.toString());
            return file.toString();
        };

        assertThat(BridgeEngine.loadInAnyOrder(List.of(Path.of("cudnn"), Path.of("cublas"), Path.of("cudart")), loader))
                .containsExactly("cudart", "cublas", "cudnn");
        assertThatThrownBy(() -> BridgeEngine.loadInAnyOrder(List.of(Path.of("orphan"), Path.of("cudart")), loader))
                .hasMessage("orphan needs another");
    }

    private BridgeCache cacheWith(String compiler) {
        return new BridgeCache(folder.resolve("cache"), Optional.of(compiler));
    }

    private PyTorch pytorch(String version, boolean cxx11Abi) throws IOException {
        Path libraries = write("lib/libtorch_cpu.so", "").getParent();
        return new PyTorch(
                version, cxx11Abi, 17, folder, libraries, List.of(folder.resolve("include")), List.of(), List.of());
    }

    private String program(String name, String script) throws IOException {
        Path file = write("programs/" + name, "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file.toString();
    }

    private Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content, ISO_8859_1);
    }
}
