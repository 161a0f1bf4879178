package org.ravenstream.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReasonsTest {
    private static final String CUDA = """
            CUDA error: an illegal memory access was encountered
            CUDA kernel errors might be asynchronously reported at some other API call.
            Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
            """;

    @Test
    void aCudaErrorKeepsItsCauseWithOrWithoutAScriptsTraceback() {
        String traceback = """
                The following operation failed in the TorchScript interpreter.
                Traceback of TorchScript (most recent call last):
                    v2 = torch.matmul(v0, v1)
                         ~~~~~~~~~~~~ <--- HERE
                RuntimeError:\s""";
        assertThat(Reasons.of(new IllegalStateException(traceback + CUDA)))
                .isEqualTo("RuntimeError: CUDA error: an illegal memory access was encountered");
        assertThat(Reasons.of(new IllegalStateException(CUDA)))
                .isEqualTo("CUDA error: an illegal memory access was encountered");
    }
}
