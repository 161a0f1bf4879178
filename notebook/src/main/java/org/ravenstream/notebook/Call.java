package org.ravenstream.notebook;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.files.MatrixFile;

/** One request's arguments. One that is null counts as absent. Arrays come and go as files. */
record Call(JsonNode fields) {
    Optional<String> optional(String name) {
        return Optional.of(fields.path(name))
                .filter(JsonNode::isValueNode)
                .filter(value -> !value.isNull())
                .map(JsonNode::asText);
    }

    String text(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException("the request lacks " + name));
    }

    Path path(String name) {
        return Path.of(text(name));
    }

    List<String> texts(String name) {
        return fields.path(name).valueStream().map(JsonNode::asText).toList();
    }

    /** Empty for the last checkpoint. */
    Optional<Long> step(String name) {
        return optional(name)
                .map(text -> Checkpoints.parse(text)
                        .orElseThrow(() -> new InvalidInputException(
                                name + ": '" + text + "' is not a step; give a number from 0, or last")))
                .filter(step -> step != Checkpoints.LAST);
    }

    List<Assignment> settings() {
        return fields.path("settings")
                .propertyStream()
                .map(setting ->
                        new Assignment(setting.getKey(), setting.getValue().asText(), setting.getKey()))
                .toList();
    }

    MatrixFile matrices() throws IOException {
        return MatrixFile.open(path("samples"), hints());
    }

    Hints hints() {
        return Hints.ofArray(optional("layout"), optional("values"));
    }
}
