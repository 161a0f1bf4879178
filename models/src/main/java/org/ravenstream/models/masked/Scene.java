package org.ravenstream.models.masked;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows that pass through the network together.
 *
 * @param readings for each row, the others that it reads
 */
record Scene(List<Row> rows, List<List<Integer>> readings) {
    /** A row that has something to fill in reads every other row that shows something. */
    static Scene of(List<Row> rows) {
        return new Scene(
                rows,
                IntStream.range(0, rows.size())
                        .mapToObj(reader ->
                                rows.get(reader).hiddenCount() == 0 ? List.<Integer>of() : readBy(reader, rows))
                        .toList());
    }

    private static List<Integer> readBy(int reader, List<Row> rows) {
        return IntStream.range(0, rows.size())
                .filter(other -> other != reader
                        && rows.get(other).hiddenCount() < rows.get(other).length())
                .boxed()
                .toList();
    }
}
