package org.ravenstream.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Some measurements that share their preparation. */
public interface Suite {
    /** Hands over each result as it comes. The directory is empty, and is deleted afterwards. */
    void run(Path scratch, Consumer<Measurement> results) throws IOException;
}
