package org.ravenstream.models.torch;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.ptr.IntByReference;

/** Asks NVIDIA's driver, which unlike the toolkit that DJL asks is on every machine with a working GPU. */
public final class CudaDriver {
    private static final int SUCCESS = 0;

    private CudaDriver() {}

    /** The GPUs that this process may use; 0 without a driver. */
    public static int gpuCount() {
        NativeLibrary driver;
        try {
            driver = NativeLibrary.getInstance(Platform.isWindows() ? "nvcuda" : "libcuda.so.1");
        } catch (UnsatisfiedLinkError noDriver) {
            return 0;
        }
        IntByReference count = new IntByReference();
        boolean answered = driver.getFunction("cuInit").invokeInt(new Object[] {0}) == SUCCESS
                && driver.getFunction("cuDeviceGetCount").invokeInt(new Object[] {count}) == SUCCESS;
        return answered ? count.getValue() : 0;
    }
}
