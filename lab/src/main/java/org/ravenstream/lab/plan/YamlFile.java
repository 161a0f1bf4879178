package org.ravenstream.lab.plan;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A small YAML file as nodes that know their lines. Nothing in it can expand, or build an object. */
record YamlFile(Path path, Optional<Node> root) {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_VALUE_LENGTH = 10_000;
    private static final int MAX_KEY_LENGTH = 100;

    static YamlFile read(Path path) throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) > MAX_BYTES) {
            throw new InvalidInputException(path + " is not a file of at most 1 MiB; give a YAML file");
        }
        LoaderOptions limits = new LoaderOptions();
        limits.setMaxAliasesForCollections(0);
        try (Reader text = new UnicodeReader(Files.newInputStream(path))) {
            return new YamlFile(path, Optional.ofNullable(new Yaml(limits).compose(text)));
        } catch (MarkedYAMLException e) {
            throw new InvalidInputException(
                    path + ", line " + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem()
                            + "; write YAML lines like 'steps: 600'");
        } catch (YAMLException e) {
            throw new InvalidInputException(path + ": " + Reasons.of(e) + "; save it as plain YAML in UTF-8");
        }
    }

    /** A key as it is written, with its value, and where it stands. */
    record Entry(String written, Node value, String origin) {
        String key() {
            return Assignment.spelling(written);
        }
    }

    /** A mapping's entries. A key that comes twice is refused. */
    List<Entry> entries(Node node) {
        return unique(direct("", node).toList());
    }

    /** The same, with the keys of nested mappings joined by dots. */
    List<Entry> flattened(Node node) {
        return unique(nested("", node).toList());
    }

    /** A list's items, or a single value as the only one. */
    List<Node> items(Node node) {
        if (node instanceof SequenceNode list) {
            return list.getValue();
        }
        return isBlank(node) ? List.of() : List.of(node);
    }

    /** A single value, or a list's values with commas between them. */
    String text(Node node) {
        if (!(node instanceof SequenceNode list)) {
            return scalar(node);
        }
        checkLength(
                node,
                list.getValue().stream()
                        .mapToLong(item -> scalar(item).length() + 1)
                        .sum());
        return list.getValue().isEmpty()
                ? "none"
                : list.getValue().stream().map(this::scalar).collect(joining(","));
    }

    String origin(Node node) {
        return path + ", line " + (node.getStartMark().getLine() + 1);
    }

    private Stream<Entry> nested(String prefix, Node node) {
        return direct(prefix, node)
                .flatMap(entry -> entry.value() instanceof MappingNode
                        ? nested(entry.key() + ".", entry.value())
                        : Stream.of(entry));
    }

    private Stream<Entry> direct(String prefix, Node node) {
        if (isBlank(node)) {
            return Stream.empty();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw new InvalidInputException(origin(node) + ": this is not a setting; write lines like 'steps: 600'");
        }
        return mapping.getValue().stream().map(pair -> {
            String key = prefix + scalar(pair.getKeyNode()).strip();
            if (key.length() > MAX_KEY_LENGTH) {
                throw new InvalidInputException(origin(pair.getKeyNode()) + ": this key has over " + MAX_KEY_LENGTH
                        + " characters; shorten it");
            }
            return new Entry(key, pair.getValueNode(), origin(pair.getKeyNode()));
        });
    }

    private static List<Entry> unique(List<Entry> entries) {
        Set<String> seen = new HashSet<>();
        for (Entry entry : entries) {
            if (!seen.add(entry.key())) {
                throw new InvalidInputException(entry.origin() + ": " + entry.written() + " is set twice; remove one");
            }
        }
        return entries;
    }

    private String scalar(Node node) {
        if (!(node instanceof ScalarNode scalar)) {
            throw new InvalidInputException(origin(node) + ": this is nested too deeply; give a single value");
        }
        checkLength(node, scalar.getValue().length());
        return scalar.getValue();
    }

    private void checkLength(Node node, long length) {
        if (length > MAX_VALUE_LENGTH) {
            throw new InvalidInputException(
                    origin(node) + ": this value has over " + MAX_VALUE_LENGTH + " characters; shorten it");
        }
    }

    private static boolean isBlank(Node node) {
        return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
    }
}
