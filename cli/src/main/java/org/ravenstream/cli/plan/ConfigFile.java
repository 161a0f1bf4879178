package org.ravenstream.cli.plan;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads settings from YAML. Nested keys are joined with dots, and a list's items with commas. */
public final class ConfigFile {
    private static final int MAX_BYTES = 1 << 20;

    private final Path file;
    private final Map<String, Assignment> byKey = new LinkedHashMap<>();

    private ConfigFile(Path file) {
        this.file = file;
    }

    public static List<Assignment> read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new InvalidInputException(file + " is not a file of at most 1 MiB; give --config a YAML file");
        }
        LoaderOptions limits = new LoaderOptions();
        limits.setMaxAliasesForCollections(0);
        ConfigFile config = new ConfigFile(file);
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            Node root = new Yaml(limits).compose(text);
            if (root != null) {
                config.addAll("", root);
            }
        } catch (MarkedYAMLException e) {
            throw new InvalidInputException(
                    file + ", line " + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem()
                            + "; write YAML lines like 'steps: 600'");
        } catch (YAMLException e) {
            throw new InvalidInputException(file + ": " + Reasons.of(e) + "; save it as plain YAML in UTF-8");
        }
        return List.copyOf(config.byKey.values());
    }

    private void addAll(String prefix, Node node) {
        if (!(node instanceof MappingNode mapping)) {
            throw new InvalidInputException(origin(node) + ": this is not a setting; write lines like 'steps: 600'");
        }
        for (NodeTuple entry : mapping.getValue()) {
            String key = prefix + text(entry.getKeyNode());
            Node value = entry.getValueNode();
            if (value instanceof MappingNode) {
                addAll(key + ".", value);
                continue;
            }
            Assignment assignment = new Assignment(
                    key, value instanceof SequenceNode list ? text(list) : text(value), origin(entry.getKeyNode()));
            if (byKey.put(assignment.key(), assignment) != null) {
                throw new InvalidInputException(assignment.origin() + ": " + key + " is set twice; remove one");
            }
        }
    }

    private String text(SequenceNode list) {
        return list.getValue().isEmpty()
                ? "none"
                : list.getValue().stream().map(this::text).collect(joining(","));
    }

    private String text(Node node) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw new InvalidInputException(origin(node) + ": this is nested too deeply; give a single value");
    }

    private String origin(Node node) {
        return file + ", line " + (node.getStartMark().getLine() + 1);
    }
}
