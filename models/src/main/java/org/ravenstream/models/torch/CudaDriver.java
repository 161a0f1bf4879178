package org.ravenstream.models.torch;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ravenstream.models.tensor.Device;

/**
 * What NVIDIA's driver says. Unlike the toolkit that DJL asks, it is on every machine with a working GPU.
 *
 * @param gpus those that this process may use
 * @param fault why a driver that is there gives none, unless it simply has none
 */
public record CudaDriver(List<Gpu> gpus, Optional<String> fault) {
    public static final CudaDriver ABSENT = new CudaDriver(List.of(), Optional.empty());

    private static final int SUCCESS = 0;

    /** CUDA_ERROR_STUB_LIBRARY and CUDA_ERROR_NO_DEVICE, as on a cluster's login node. */
    private static final Set<Integer> NO_GPU = Set.of(34, 100);

    private static final int CAPABILITY_MAJOR = 75;
    private static final int CAPABILITY_MINOR = 76;

    public static CudaDriver ask() {
        NativeLibrary driver;
        try {
            driver = NativeLibrary.getInstance(Platform.isWindows() ? "nvcuda" : "libcuda.so.1");
        } catch (UnsatisfiedLinkError noDriver) {
            return ABSENT;
        }
        IntByReference count = new IntByReference();
        int status = call(driver, "cuInit", 0);
        if (status == SUCCESS) {
            status = call(driver, "cuDeviceGetCount", count);
        }
        if (status != SUCCESS) {
            return NO_GPU.contains(status) ? ABSENT : new CudaDriver(List.of(), Optional.of(describe(driver, status)));
        }
        return new CudaDriver(
                IntStream.range(0, count.getValue())
                        .mapToObj(index -> gpu(driver, index))
                        .toList(),
                Optional.empty());
    }

    private static Gpu gpu(NativeLibrary driver, int index) {
        IntByReference handle = new IntByReference();
        IntByReference major = new IntByReference();
        IntByReference minor = new IntByReference();
        byte[] name = new byte[256];
        call(driver, "cuDeviceGet", handle, index);
        call(driver, "cuDeviceGetName", name, name.length, handle.getValue());
        call(driver, "cuDeviceGetAttribute", major, CAPABILITY_MAJOR, handle.getValue());
        call(driver, "cuDeviceGetAttribute", minor, CAPABILITY_MINOR, handle.getValue());
        return new Gpu(Device.cuda(index), Native.toString(name), major.getValue(), minor.getValue());
    }

    private static String describe(NativeLibrary driver, int status) {
        PointerByReference text = new PointerByReference();
        return (call(driver, "cuGetErrorString", status, text) == SUCCESS
                        ? text.getValue().getString(0) + ", "
                        : "")
                + "CUDA error " + status;
    }

    private static int call(NativeLibrary driver, String function, Object... arguments) {
        return driver.getFunction(function).invokeInt(arguments);
    }
}
