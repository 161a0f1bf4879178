package org.ravenstream.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;

/** The outputs of the paper's own networks. */
public final class Reference {
    private Reference() {}

    public static Map<String, Array> read(String name) throws IOException {
        try (InputStream in =
                Files.newInputStream(Path.of(System.getProperty("raven.reference"), "models", name + ".safetensors"))) {
            return Safetensors.read(in);
        }
    }

    /** Within a ten-thousandth of the largest expected magnitude. */
    public static void assertClose(Array actual, Array expected) {
        float largest = Math.max(Floats.max(expected.values()), -Floats.min(expected.values()));
        assertThat(actual.shape()).isEqualTo(expected.shape());
        assertThat(actual.values()).containsExactly(expected.values(), within(1e-4f * largest));
    }
}
