package org.ravenstream.models.torch;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * libtorch's TF32 flags belong to the process, while precision belongs to a run. So calls that agree on them run
 * together, and the others take turns.
 */
final class Tf32Switch {
    private static final ReadWriteLock LOCK = new ReentrantReadWriteLock(true);

    /** Unset at first, since cuDNN's flag starts on and cuBLAS's off. */
    private static final AtomicReference<Boolean> ALLOWED = new AtomicReference<>();

    private Tf32Switch() {}

    static <T> T with(boolean allowed, Supplier<T> call) {
        while (true) {
            LOCK.readLock().lock();
            try {
                if (Boolean.valueOf(allowed).equals(ALLOWED.get())) {
                    return call.get();
                }
            } finally {
                LOCK.readLock().unlock();
            }
            LOCK.writeLock().lock();
            try {
                Libtorch.engine().allowTf32(allowed);
                ALLOWED.set(allowed);
            } finally {
                LOCK.writeLock().unlock();
            }
        }
    }
}
