package org.ravenstream.cli.view;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;

/**
 * The bottom of a terminal, redrawn in place. The cursor rests at its top, so that a line which is printed meanwhile
 * takes its place and scrolls like any other.
 */
final class Screen implements AutoCloseable {
    static final String ERASE_BELOW = "\033[J";
    private static final String ERASE_REST_OF_LINE = "\033[K";

    private final org.jline.terminal.Terminal device;
    private final PrintWriter out;
    private List<String> shown = List.of();

    private Screen(org.jline.terminal.Terminal device, PrintWriter out) {
        this.device = device;
        this.out = out;
    }

    /** Empty if the output is piped, or the terminal cannot move its cursor. */
    @SuppressWarnings("SystemConsoleNull") // Only a short cut: JLine makes the same check.
    static Optional<Screen> open(PrintWriter out) {
        if (System.console() == null) {
            return Optional.empty();
        }
        Screen screen = new Screen(
                Uncheck.get(TerminalBuilder.builder()
                        .system(true)
                        .dumb(true)
                        .nativeSignals(false)
                        .systemOutput(TerminalBuilder.SystemOutput.SysOut)::build),
                out);
        if (!screen.device.getType().startsWith(org.jline.terminal.Terminal.TYPE_DUMB) && screen.columns() > 0) {
            return Optional.of(screen);
        }
        screen.close();
        return Optional.empty();
    }

    int columns() {
        return device.getWidth() - 1;
    }

    int rows() {
        return device.getHeight() - 2;
    }

    /** Lines are cut to fit, since one that wrapped would throw the cursor off. */
    void draw(List<AttributedString> lines) {
        shown = lines.stream()
                .limit(Math.max(0, rows()))
                .map(line -> line.columnSubSequence(0, columns()).toAnsi(device))
                .toList();
        out.print(shown.stream().map(line -> line + ERASE_REST_OF_LINE + "\n").collect(joining())
                + ERASE_BELOW
                + (shown.isEmpty() ? "" : "\033[" + shown.size() + "A"));
        out.flush();
    }

    /** Leaves the last drawing standing, and goes on below it. */
    void keep() {
        out.print("\n".repeat(shown.size()));
        out.flush();
        shown = List.of();
    }

    @Override
    public void close() {
        out.print(shown.isEmpty() ? "" : ERASE_BELOW);
        out.flush();
        Uncheck.run(device::close);
    }
}
