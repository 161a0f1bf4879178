package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;

/** Native memory, and DJL's side of the CUDA path. */
class DeviceTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void theTf32SwitchSetsBothOfLibtorchsFlagsForTheLengthOfACall() {
        Libtorch.version();
        NativeLibrary torch =
                NativeLibrary.getInstance(DjlEngine.file("torch_cpu").toString());
        Pointer context = torch.getFunction("_ZN2at13globalContextEv").invokePointer(new Object[0]);
        Supplier<List<Object>> flags = () -> Stream.of("15allowTF32CuBLAS", "14allowTF32CuDNN")
                .map(name ->
                        torch.getFunction("_ZNK2at7Context" + name + "Ev").invoke(Byte.class, new Object[] {context}))
                .toList();
        assertThat(IntStream.range(0, 200).parallel())
                .allMatch(i -> Tf32Switch.with(i % 2 == 1, flags).equals(Collections.nCopies(2, (byte) (i % 2))));
        assertThat(Tf32Switch.with(false, flags)).containsOnly((byte) 0);
    }

    @Test
    void aDownloadThatBreaksOffLeavesNoBuildAndGoesOnFromThere(@TempDir Path folder) throws IOException {
        Path files = Files.createDirectories(folder.resolve("mirror/2.7.1/cu128/linux-x86_64/native/lib"));
        Files.writeString(folder.resolve("mirror/2.7.1/files.txt"), """
                cpu/linux-x86_64/native/lib/other.so.gz
                cu128/linux-x86_64/native/lib/libstdc%2B%2B.so.6.gz
                cu128/linux-x86_64/native/lib/libcufile_rdma-1a2b.so.1.gz
                cu128/linux-x86_64/native/lib/libtorch.so.gz
                """);
        gzip(files.resolve("libstdc++.so.6.gz"));
        Files.write(
                files.resolve("libtorch.so.gz"),
                Arrays.copyOf(Files.readAllBytes(files.resolve("libstdc++.so.6.gz")), 14));
        CudaBuild build = new CudaBuild(folder.resolve("build"), "linux-x86_64");
        // DJL leaves this there when it loads any other CUDA build.
        Files.createFile(Files.createDirectories(build.directory()).resolve("0.36.0-libdjl_torch.so"));
        URI mirror = folder.resolve("mirror").toUri();
        assertThatThrownBy(() -> build.install(mirror, file -> {})).isInstanceOf(IOException.class);
        assertThat(build.isInstalled()).isFalse();

        gzip(files.resolve("libtorch.so.gz"));
        List<String> fetched = new ArrayList<>();
        build.install(mirror, fetched::add);
        assertThat(fetched).containsExactly("libtorch.so (2 of 2)");
        assertThat(build.directory().toFile().list()).containsExactlyInAnyOrder("libstdc++.so.6", "libtorch.so");
        assertThat(build.directory().resolve("libtorch.so")).hasContent("a library");
        assertThatThrownBy(() -> new CudaBuild(folder.resolve("mac"), "osx-aarch64").install(mirror, file -> {}))
                .hasMessageContaining("no CUDA build for osx-aarch64");
    }

    @Test
    void aScopeFreesOnlyWhatItAdded() {
        try (Session session = new Session(1)) {
            session.set("outer", Array.scalar(2), false);
            Graph square = trace -> {
                trace.keep("inner", trace.variable("outer").square().plus(trace.constant(Array.scalar(1))));
                return List.of();
            };
            for (int round = 0; round < 2; round++) {
                assertThat(session.scoped(() -> {
                            session.run(square, Map.of());
                            return session.get("inner").values();
                        }))
                        .containsExactly(5);
                assertThatThrownBy(() -> session.get("inner")).hasMessageContaining("was never set");
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFailedCallFreesItsArguments() throws IOException {
        Map<String, Array> inputs = Map.of("x", Array.zeros(List.of(10_000_000)));
        Graph misshapen = trace -> List.of(trace.input("x").reshape(7));
        try (Session session = new Session(1)) {
            Runnable fail = () ->
                    assertThatThrownBy(() -> session.run(misshapen, inputs)).hasMessageContaining("invalid for input");
            fail.run();
            long before = residentKilobytes();
            IntStream.range(0, 20).forEach(unused -> fail.run());
            assertThat(residentKilobytes() - before).isLessThan(5 * 40_000);
        }
    }

    @Test
    void aTensorThatDoesNotFitSaysSo() {
        try (Session session = new Session(1)) {
            Graph huge = trace -> List.of(trace.call("new_empty", trace.input("x"), List.of(1L << 58)));
            assertThatThrownBy(() -> session.run(huge, Map.of("x", Array.scalar(0))))
                    .isInstanceOf(DeviceFullException.class)
                    .hasMessage("out of memory on cpu");
        }
    }

    private static long residentKilobytes() throws IOException {
        return Long.parseLong(
                Files.readString(Path.of("/proc/self/status")).replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
    }

    private static void gzip(Path file) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("a library".getBytes(UTF_8));
        }
    }
}
