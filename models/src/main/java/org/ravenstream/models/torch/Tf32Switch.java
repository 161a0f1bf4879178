package org.ravenstream.models.torch;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * libtorch's TF32 flags, which DJL does not expose. They belong to the process, while precision belongs to a run, so
 * calls that agree on them run together and the others take turns.
 */
final class Tf32Switch {
    private static final ReadWriteLock LOCK = new ReentrantReadWriteLock(true);
    private static final List<String> LIBRARIES_WITH_A_FLAG = List.of("CuBLAS", "CuDNN");
    private static final NativeLibrary TORCH =
            NativeLibrary.getInstance(Libtorch.file("torch_cpu").toString());
    private static final Pointer CONTEXT = TORCH.getFunction(
                    Platform.isWindows() ? "?globalContext@at@@YAAEAVContext@1@XZ" : "_ZN2at13globalContextEv")
            .invokePointer(new Object[0]);
    private static final AtomicBoolean ALLOWED = new AtomicBoolean();

    static {
        // cuDNN's flag starts on, and cuBLAS's off.
        set(false);
    }

    private Tf32Switch() {}

    static <T> T with(boolean allowed, Supplier<T> call) {
        while (true) {
            LOCK.readLock().lock();
            try {
                if (ALLOWED.get() == allowed) {
                    return call.get();
                }
            } finally {
                LOCK.readLock().unlock();
            }
            LOCK.writeLock().lock();
            try {
                set(allowed);
            } finally {
                LOCK.writeLock().unlock();
            }
        }
    }

    private static void set(boolean allowed) {
        for (String library : LIBRARIES_WITH_A_FLAG) {
            String method = "setAllowTF32" + library;
            TORCH.getFunction(
                            Platform.isWindows()
                                    ? "?" + method + "@Context@at@@QEAAX_N@Z"
                                    : "_ZN2at7Context" + method.length() + method + "Eb")
                    .invokeVoid(new Object[] {CONTEXT, (byte) (allowed ? 1 : 0)});
        }
        ALLOWED.set(allowed);
    }
}
