package org.ravenstream.cli.wiring;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.models.torch.LostDevices;

/** Starts this command afresh in this process's place. It keeps its id and its terminal, so no caller notices. */
public final class Relaunch {
    private static final String LOSSES = "RAVEN_LOST_PROCESSES";
    private static final int F_SETFD = 2;
    private static final int FD_CLOEXEC = 1;
    private static final int STANDARD_STREAMS = 3;

    private Relaunch() {}

    /** Does a command's work, which ends early if a GPU is lost, and otherwise says whether it succeeded. */
    public static boolean ifGpuIsLost(Terminal terminal, IOSupplier<Boolean> work) throws IOException {
        boolean succeeded = work.get();
        if (!LostDevices.exist() || Interruption.isJvmEnding()) {
            return succeeded;
        }
        if (!Platform.isLinux()) {
            throw new IOException("a CUDA error has left this process unable to use the GPU; run the command again");
        }
        terminal.note("A CUDA error has left this process unable to use the GPU, so a new one takes over.");
        return with(Map.of(LOSSES, String.valueOf(losses() + 1)));
    }

    /** How many processes have lost a GPU while carrying out the user's command. */
    static int losses() {
        return Integer.parseInt(System.getenv().getOrDefault(LOSSES, "0"));
    }

    /** On Linux only. It never returns. */
    static boolean with(Map<String, String> environment) throws IOException {
        NativeLibrary libc = NativeLibrary.getInstance(Platform.C_LIBRARY_NAME);
        environment.forEach((name, value) -> libc.getFunction("setenv").invokeInt(new Object[] {name, value, 1}));
        try (Stream<Path> files = Files.list(Path.of("/proc/self/fd"))) {
            files.map(file -> Integer.parseInt(file.getFileName().toString()))
                    .filter(file -> file >= STANDARD_STREAMS)
                    .forEach(file -> libc.getFunction("fcntl").invokeInt(new Object[] {file, F_SETFD, FD_CLOEXEC}));
        }
        // The arguments stay bytes, which no locale can garble.
        byte[] line = Files.readAllBytes(Path.of("/proc/self/cmdline"));
        try (Memory text = new Memory(line.length)) {
            text.write(0, line, 0, line.length);
            Pointer[] arguments = IntStream.range(0, line.length)
                    .filter(i -> i == 0 || line[i - 1] == 0)
                    .mapToObj(text::share)
                    .toArray(Pointer[]::new);
            String java = Path.of("/proc/self/exe").toRealPath().toString();
            libc.getFunction("execv").invokeInt(new Object[] {java, arguments});
        }
        throw new IOException("cannot start Java again (error " + Native.getLastError() + "); run the command again");
    }
}
