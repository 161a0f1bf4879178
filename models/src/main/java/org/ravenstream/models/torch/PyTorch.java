package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * An installation of PyTorch, as {@code describe.py} tells of it.
 *
 * @param standard the year of the C++ that it was built in
 * @param programs the folder of its Python
 * @param wheels the libraries that its Python loads from NVIDIA's packages, which nothing else would find
 * @param runtime the C++ runtime libraries that its Python uses
 */
public record PyTorch(
        String version,
        boolean cxx11Abi,
        int standard,
        Path programs,
        Path libraries,
        List<Path> headers,
        List<Path> wheels,
        List<Path> runtime) {
    private static final Pattern TOO_OLD = Pattern.compile("([01]|2\\.[0-5])\\..*");

    /** Asks a Python, which takes as long as importing torch does. */
    public static PyTorch of(String python) throws IOException {
        if (!Platform.isLinux()) {
            throw new InvalidInputException("--pytorch works only on Linux; leave it out");
        }
        String script = Resources.toString(Resources.getResource(PyTorch.class, "describe.py"), UTF_8);
        // Run from its text, Python would import modules from the current folder before its own.
        ProcessOutput output;
        try {
            output = ProcessOutput.of(
                    List.of(python, "-c", "import sys; sys.path = [p for p in sys.path if p]\n" + script));
        } catch (IOException e) {
            throw new InvalidInputException(
                    "--pytorch: cannot run " + python + "; give the python program of an environment that has torch");
        }
        String description = output.lines().stream()
                .filter(line -> line.startsWith("{\"version\""))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("--pytorch: " + python + " cannot import torch ("
                        + Iterables.getLast(output.lines(), "it printed nothing")
                        + "); give the python program of an environment that has it"));
        PyTorch found = new ObjectMapper().readValue(description, PyTorch.class);
        if (TOO_OLD.matcher(found.version).matches()) {
            throw new InvalidInputException(
                    "--pytorch: " + python + " has PyTorch " + found.version + "; it must be 2.6 or later");
        }
        return found;
    }

    Path library(String name) {
        return libraries.resolve(System.mapLibraryName(name));
    }

    /** In PyTorch's own order. The first brings in MKL and CUDA's libraries, and the second libtorch's parts. */
    List<Path> librariesToLoad() {
        return Stream.of("torch_global_deps", "torch")
                .map(this::library)
                .filter(Files::exists)
                .toList();
    }
}
