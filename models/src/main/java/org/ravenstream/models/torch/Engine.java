package org.ravenstream.models.torch;

import java.util.List;
import java.util.OptionalLong;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;

/** All that is asked of a loaded libtorch. Everything else, even moving data to a device, is said in scripts. */
interface Engine {
    /** A native tensor, which lives until it is closed. */
    interface Value extends AutoCloseable {
        /** Only a float32 tensor on the CPU can be read. */
        Array read();

        void requireGradient();

        @Override
        void close();
    }

    /** A compiled script. */
    interface Program extends AutoCloseable {
        List<Value> call(List<Value> arguments, int resultCount);

        @Override
        void close();
    }

    String version();

    /** Whether this is a build for CUDA, whether or not the machine has a GPU. */
    boolean hasCuda();

    /** Prepares the calling thread to compute; libtorch keeps these settings for each thread. */
    void enter(Compute compute);

    /** Sets the process's TF32 flags, for cuBLAS and for cuDNN. */
    void allowTf32(boolean allowed);

    /** The most that tensors have held on a GPU since this was last asked, if this libtorch says. */
    OptionalLong takePeakBytes(Device gpu);

    /** A copy of an array, on the CPU. */
    Value upload(Array array);

    Program load(byte[] archive);
}
