package org.ravenstream.cli.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.matrix.Layout;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that settle a file which could be read in several ways. */
final class ReadingOptions {
    @Option(
            names = "--key",
            paramLabel = "NAME",
            order = 50,
            description = "The array or network that is meant, in a file with several. Repeat it for several files.")
    List<String> keys = new ArrayList<>();

    @Option(
            names = "--layout",
            paramLabel = "LAYOUT",
            order = 51,
            converter = LayoutLabel.class,
            description = "For a shape that fits two, such as panels or grid-last.")
    @Nullable
    Layout layout;

    @Option(
            names = "--values",
            paramLabel = "SCALE",
            order = 52,
            description = "raw, normalised as the paper's floats, or shifted by one as its tokens.")
    Hints.@Nullable Values values;

    @Option(
            names = "--train-values",
            paramLabel = "SCALE",
            order = 52,
            description = "The same for a training or control set. Default: that of --values")
    Hints.@Nullable Values trainValues;

    @Option(names = "--keep-zeros", order = 52, description = "Score matrices that are all zeros, as if finished.")
    boolean keepZeros;

    Hints trainingHints() {
        return new Hints(
                keys,
                hints().layout(),
                Optional.ofNullable(trainValues).or(hints()::values),
                keepZeros,
                "--train-values");
    }

    Hints hints() {
        return new Hints(keys, Optional.ofNullable(layout), Optional.ofNullable(values), keepZeros, "--values");
    }

    static final class LayoutLabel implements ITypeConverter<Layout> {
        @Override
        public Layout convert(String label) {
            List<String> labels = Stream.of(Layout.values()).map(Layout::label).toList();
            return Stream.of(Layout.values())
                    .filter(layout -> layout.label().equalsIgnoreCase(label))
                    .findFirst()
                    .orElseThrow(
                            () -> new CommandLine.TypeConversionException("give one of " + String.join(", ", labels)));
        }
    }
}
