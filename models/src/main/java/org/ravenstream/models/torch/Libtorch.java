package org.ravenstream.models.torch;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.cuda.CudaUtils;

/** The one way into DJL, so that its telemetry and downloads are off before it loads. */
public final class Libtorch {
    static {
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private Libtorch() {}

    /** Loads the native library. The first time on a machine this unpacks it, which takes seconds. */
    public static String load() {
        return engine().getVersion();
    }

    /** The CUDA devices that the driver reports. */
    public static int gpuCount() {
        return CudaUtils.getGpuCount();
    }

    /** Prepares the calling thread to compute; libtorch keeps these settings per thread. */
    static PtNDManager enter(int threads) {
        PtNDManager manager = (PtNDManager) engine().newBaseManager(Device.cpu());
        // The first query initialises this thread's pool from the global setting, which would undo ours later.
        JniUtils.getNumThreads();
        JniUtils.setNumThreads(threads);
        JniUtils.setGradMode(true);
        JniUtils.setGraphExecutorOptimize(false);
        return manager;
    }

    private static Engine engine() {
        return Engine.getEngine("PyTorch");
    }
}
