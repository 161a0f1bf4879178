package org.ravenstream.lab.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ravenstream.models.settings.Assignment;
import org.yaml.snakeyaml.nodes.Node;

/** Reads settings from YAML. Nested keys are joined with dots, and a list's items with commas. */
public final class ConfigFile {
    private ConfigFile() {}

    public static List<Assignment> read(Path path) throws IOException {
        YamlFile file = YamlFile.read(path);
        return file.root().map(root -> settings(file, root)).orElse(List.of());
    }

    static List<Assignment> settings(YamlFile file, Node node) {
        return file.flattened(node).stream()
                .map(entry -> new Assignment(entry.key(), file.text(entry.value()), entry.origin()))
                .toList();
    }
}
