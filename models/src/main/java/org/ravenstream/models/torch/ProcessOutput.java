package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** What a program printed, on either stream. */
record ProcessOutput(boolean succeeded, List<String> lines) {
    /** Runs a command to its end. */
    static ProcessOutput of(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        return new ProcessOutput(process.onExit().join().exitValue() == 0, lines);
    }
}
