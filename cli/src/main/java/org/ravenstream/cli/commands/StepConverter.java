package org.ravenstream.cli.commands;

import org.ravenstream.lab.plan.Checkpoints;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;

/** Reads a {@code --step} as every command writes it: a number, which may have underscores, or {@code last}. */
final class StepConverter implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        return Checkpoints.parse(text)
                .orElseThrow(() ->
                        new CommandLine.TypeConversionException("'" + text + "' is not a step; give a number or last"));
    }
}
