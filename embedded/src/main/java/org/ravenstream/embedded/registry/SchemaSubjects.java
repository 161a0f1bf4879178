package org.ravenstream.embedded.registry;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.avro.Schema;

/** The registry's content, rebuilt from its journal. A schema's id is its place in the order of first registration. */
final class SchemaSubjects {
    /** Stands for the registry as a whole, where a level is set. */
    static final String GLOBAL = "";

    record Version(String subject, int version, int id, String schema) {}

    private final Journal journal;
    private final List<String> schemas = new ArrayList<>();
    private final Map<String, List<Version>> versions = new TreeMap<>();
    private final Map<String, Compatibility> levels = new HashMap<>(Map.of(GLOBAL, Compatibility.FULL_TRANSITIVE));

    SchemaSubjects(Journal journal) throws IOException {
        this.journal = journal;
        catchUp();
    }

    /** Takes in what this and any other instance have written. */
    void catchUp() throws IOException {
        journal.readNew(this::apply);
    }

    Set<String> names() {
        return versions.keySet();
    }

    List<Version> versionsOf(String subject) {
        List<Version> found = versions.get(subject);
        if (found == null) {
            throw new RegistryError(RegistryError.NO_SUBJECT, "Subject '" + subject + "' not found.");
        }
        return found;
    }

    Version version(String subject, String number) {
        List<Version> all = versionsOf(subject);
        String wanted = number.equals("latest") || number.equals("-1") ? String.valueOf(all.size()) : number;
        return all.stream()
                .filter(version -> String.valueOf(version.version()).equals(wanted))
                .findFirst()
                .orElseThrow(() -> new RegistryError(RegistryError.NO_VERSION, "Version " + number + " not found."));
    }

    /** Every subject's use of the schema with this id. */
    List<Version> usesOf(String id) {
        List<Version> uses = versions.values().stream()
                .flatMap(List::stream)
                .filter(version -> String.valueOf(version.id()).equals(id))
                .toList();
        if (uses.isEmpty()) {
            throw new RegistryError(RegistryError.NO_SCHEMA, "Schema " + id + " not found.");
        }
        return uses;
    }

    Version lookUp(String subject, Schema schema) {
        return find(versionsOf(subject), schema)
                .orElseThrow(() -> new RegistryError(RegistryError.NO_SCHEMA, "Schema not found."));
    }

    Version register(String subject, Schema schema) throws IOException {
        List<Version> earlier = versions.getOrDefault(subject, List.of());
        if (find(earlier, schema).isEmpty()) {
            if (!isCompatible(subject, schema, earlier)) {
                throw new RegistryError(
                        RegistryError.INCOMPATIBLE,
                        "The schema is incompatible with an earlier one of " + subject + ".");
            }
            commit(new Journal.Change(subject, schema.toString(), null));
        }
        return lookUp(subject, schema);
    }

    boolean isCompatible(String subject, Schema schema, List<Version> earlier) {
        return level(subject, true)
                .allows(
                        schema,
                        earlier.stream()
                                .map(version -> new Schema.Parser().parse(version.schema()))
                                .toList());
    }

    Compatibility level(String subject, boolean orGlobal) {
        Compatibility level = levels.get(orGlobal && !levels.containsKey(subject) ? GLOBAL : subject);
        if (level == null) {
            throw new RegistryError(
                    RegistryError.NO_SUBJECT_CONFIG, "Subject '" + subject + "' has no level of its own.");
        }
        return level;
    }

    void setLevel(String subject, Compatibility level) throws IOException {
        if (levels.get(subject) != level) {
            commit(new Journal.Change(subject, null, level));
        }
    }

    private static Optional<Version> find(List<Version> among, Schema schema) {
        String text = schema.toString();
        return among.stream().filter(version -> version.schema().equals(text)).findFirst();
    }

    private void commit(Journal.Change change) throws IOException {
        journal.append(change);
        catchUp();
    }

    private void apply(Journal.Change change) {
        String schema = change.schema();
        if (schema == null) {
            levels.put(change.subject(), requireNonNull(change.level()));
            return;
        }
        if (!schemas.contains(schema)) {
            schemas.add(schema);
        }
        List<Version> all = versions.computeIfAbsent(change.subject(), unused -> new ArrayList<>());
        if (all.stream().noneMatch(version -> version.schema().equals(schema))) {
            all.add(new Version(change.subject(), all.size() + 1, schemas.indexOf(schema) + 1, schema));
        }
    }
}
