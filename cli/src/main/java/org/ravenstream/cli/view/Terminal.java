package org.ravenstream.cli.view;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.ravenstream.lab.check.Section;
import picocli.CommandLine;

/**
 * Results go to standard output, and everything else to standard error.
 *
 * @param beforeLine clears a live view out of a line's way
 */
public record Terminal(PrintWriter out, PrintWriter err, String beforeLine) implements Section.Page {
    /** Loading Jackson takes a sixth of a second, which most commands can spare themselves. */
    private static final Supplier<ObjectMapper> JSON = Suppliers.memoize(ObjectMapper::new);

    public Terminal(CommandLine command) {
        this(command.getOut(), command.getErr(), "");
    }

    @Override
    public void result(String line) {
        print(out, line);
    }

    public void json(Object value) {
        print(out, Uncheck.apply(JSON.get()::writeValueAsString, value));
    }

    /** Whether the output's reader, such as head, has gone. */
    public boolean isOutputClosed() {
        return out.checkError();
    }

    public void note(String line) {
        print(err, line);
    }

    /** Prints rows in columns. Those with only numbers below the first row are aligned right. */
    @Override
    public void table(List<List<String>> rows) {
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < row.size(); column++) {
                int index = column;
                int width = rows.stream()
                        .mapToInt(other -> other.get(index).length())
                        .max()
                        .orElseThrow();
                String padding = " ".repeat(width - row.get(column).length());
                boolean numbers =
                        rows.stream().skip(1).allMatch(other -> other.get(index).matches("[-\\d./]+"));
                line.add(numbers ? padding + row.get(column) : row.get(column) + padding);
            }
            result(line.toString().stripTrailing());
        }
    }

    /** Text from a log or a file must not be able to steer the terminal, or to forge a line. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private void print(PrintWriter to, String line) {
        out.print(beforeLine);
        out.flush();
        to.println(printable(line));
        to.flush();
    }
}
