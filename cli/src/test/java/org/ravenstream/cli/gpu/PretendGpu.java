package org.ravenstream.cli.gpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.PyTorch;

/** Gives a process the GPU of {@code pretend_gpu.cpp}. */
final class PretendGpu {
    static final String PYTHON = System.getProperty("raven.torch");

    /** The bridge and the pretend driver are compiled once for all tests, and outside the developer's own cache. */
    private static final Path BUILT = Path.of("target", "native").toAbsolutePath();

    private static final Supplier<Map<String, String>> ENVIRONMENT = Suppliers.memoize(() -> {
        try (FileChannel lock = FileChannel.open(
                Files.createDirectories(BUILT).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            PyTorch pytorch = PyTorch.of(PYTHON);
            Map<String, String> variables = Map.of(
                    "RAVEN_PYTORCH", PYTHON,
                    "XDG_CACHE_HOME", BUILT.toString(),
                    "LD_LIBRARY_PATH", build(pytorch).toString(),
                    "LD_PRELOAD", pytorch.runtime().stream().map(Path::toString).collect(joining(":")));
            Scenario.check(CompilingTheBridge.class, BUILT, variables);
            return variables;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    });

    static final class CompilingTheBridge implements Scenario {
        @Override
        public void play() {
            assertThat(Libtorch.hasCuda()).isTrue();
        }
    }

    private PretendGpu() {}

    /** The variables that make a command compute with the tests' PyTorch. */
    static Map<String, String> withoutGpu() {
        return Maps.filterKeys(ENVIRONMENT.get(), name -> !name.startsWith("LD_"));
    }

    static Map<String, String> withFault(String fault) {
        Map<String, String> variables = new HashMap<>(ENVIRONMENT.get());
        variables.put("PRETEND_GPU_FAULT", fault);
        return variables;
    }

    static Map<String, String> healthy() {
        return withFault("");
    }

    private static Path build(PyTorch pytorch) throws IOException {
        Path source = Path.of("src/test/cpp/pretend_gpu.cpp");
        Path folder = Files.createDirectories(BUILT.resolve(Hashing.sha256()
                .hashString(pytorch + Files.readString(source), StandardCharsets.UTF_8)
                .toString()));
        if (!Files.exists(folder.resolve("libcuda.so.1"))) {
            Path compiled = Files.createTempFile(folder, "driver", ".so");
            List<String> command = new ArrayList<>(List.of("c++", "-shared", "-fPIC", "-O1", "-std=c++20"));
            pytorch.headers().forEach(root -> command.add("-I" + root));
            command.addAll(List.of(source.toString(), "-o", compiled.toString(), "-L" + pytorch.libraries()));
            command.addAll(List.of("-ltorch_cpu", "-lc10", "-Wl,-rpath," + pytorch.libraries()));
            Process compiler =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = compiler.inputReader().lines().collect(joining("\n"));
            assertThat(compiler.onExit().join().exitValue()).as(output).isZero();
            Files.move(compiled, folder.resolve("libcuda.so.1"), StandardCopyOption.ATOMIC_MOVE);
        }
        return folder;
    }
}
