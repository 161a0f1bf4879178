package org.ravenstream.lab.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixWriter;

/** What {@code raven export} can write, in the order in which it does. */
public enum ExportKind {
    SAMPLES,
    COMPLETIONS,
    PROBES,
    ANSWERS,
    WEIGHTS,
    TRAIN,
    CONTROL,
    TEST,
    TENSORBOARD,
    METRICS;

    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT);
    }

    void check(Path path) {
        switch (this) {
            case SAMPLES, COMPLETIONS, TRAIN, CONTROL, TEST -> OutputFiles.check(flag(), path, MatrixWriter.EXTENSIONS);
            case PROBES -> OutputFiles.check(flag(), path, ".json");
            case ANSWERS, METRICS -> OutputFiles.check(flag(), path, ".csv");
            case WEIGHTS -> OutputFiles.check(flag(), path, ".safetensors");
            case TENSORBOARD -> {
                if (Files.exists(path) && !Files.isDirectory(path)) {
                    throw new InvalidInputException(flag() + ": " + path + " is a file; give a directory");
                }
            }
        }
    }

    /** Where one of several runs goes: into a folder below the given one, or a file beside the given one. */
    public Path pathOfOne(Path given, String label) {
        if (this == TENSORBOARD) {
            return given.resolve(label);
        }
        String file = given.getFileName().toString();
        int extension = file.lastIndexOf('.');
        return given.resolveSibling(file.substring(0, extension) + "-" + label + file.substring(extension));
    }
}
