package org.ravenstream.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.lab.workspace.Workspace;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that lists records of one type from the log, as a table or as a JSON array. */
abstract class ListingCommand<T> extends TerminalCommand {
    @Option(names = "--json", description = "Print a JSON array.")
    boolean json;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    private final String whenEmpty;
    private final List<String> columns;

    /** The columns are names of the records' JSON fields. */
    ListingCommand(String whenEmpty, String... columns) {
        this.whenEmpty = whenEmpty;
        this.columns = List.of(columns);
    }

    abstract List<T> list(KafkaLog log);

    @Override
    final void run(Terminal terminal) throws IOException {
        List<T> items = List.of();
        if (!options.isUnused()) {
            try (Workspace workspace = options.open(terminal)) {
                items = list(workspace.log());
            }
        }
        if (json) {
            terminal.json(items);
        } else if (items.isEmpty()) {
            terminal.note(whenEmpty);
        } else {
            List<List<String>> rows = new ArrayList<>(List.of(columns));
            ObjectMapper mapper = new ObjectMapper();
            for (T item : items) {
                JsonNode fields = mapper.valueToTree(item);
                rows.add(columns.stream()
                        .map(column -> cell(item, column, text(fields.path(column))))
                        .toList());
            }
            terminal.table(rows);
        }
    }

    /** What the table shows in one cell. */
    String cell(T item, String column, String usual) {
        return usual;
    }

    private static String text(JsonNode field) {
        return field.isArray() ? String.valueOf(field.size()) : field.asText();
    }
}
