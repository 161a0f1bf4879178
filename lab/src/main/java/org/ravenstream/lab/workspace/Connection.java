package org.ravenstream.lab.workspace;

import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.stream.Stream;
import org.ravenstream.embedded.Keys;
import org.ravenstream.eventlog.Credentials;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.TopicSettings;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.puzzles.Host;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The settings that say where state lives, merged from a properties file, the environment and flags, in that order. */
public final class Connection {
    private static final String KAFKA = "kafka.";
    private static final String ENVIRONMENT_PREFIX = "RAVEN_";
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final Setting<Integer> PARTITIONS =
            Setting.integer("partitions", LogConfig.DEFAULT_PARTITIONS, 1, 1000);
    private static final Setting<Integer> REPLICATION = Setting.integer("replication", 1, 1, 9);
    private static final List<String> KEYS = List.of(
            "data",
            "bootstrap",
            "registry",
            "store",
            "prefix",
            "partitions",
            "replication",
            "registry.auth",
            "registry.token",
            "registry.certificate");

    private final Map<String, String> values = new HashMap<>();

    private final Map<String, String> overrides = new HashMap<>();
    private final Optional<Path> file;

    public Connection(Map<String, String> flags, Map<String, String> environment) throws IOException {
        // As a URL, a path with spaces passes through a shell's splitting of words.
        file = Optional.ofNullable(flags.getOrDefault("properties", environment.get(ENVIRONMENT_PREFIX + "PROPERTIES")))
                .map(name -> name.startsWith("file:///") ? Path.of(URI.create(name)) : Path.of(name));
        if (file.isPresent()) {
            readFile(file.get());
        }
        environment.forEach((name, value) -> {
            if (name.startsWith(ENVIRONMENT_PREFIX) && !value.isBlank()) {
                overrides.put(
                        name.substring(ENVIRONMENT_PREFIX.length())
                                .toLowerCase(Locale.ROOT)
                                .replace('_', '.'),
                        value);
            }
        });
        overrides.putAll(flags);
        values.putAll(overrides);
    }

    private void readFile(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
            throw new InvalidInputException(
                    file + " is not a file of at most 1 MiB; give --properties a properties file");
        }
        Properties properties = new Properties();
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            properties.load(text);
        } catch (CharacterCodingException | IllegalArgumentException e) {
            throw new InvalidInputException(file + " is not a properties file; save it in UTF-8, with each \\ doubled");
        }
        if (properties.isEmpty()) {
            throw new InvalidInputException(file + " holds no settings; fill it in, or leave --properties out");
        }
        for (String name : properties.stringPropertyNames()) {
            String key = name.toLowerCase(Locale.ROOT);
            String value = properties.getProperty(name).strip();
            if (!KEYS.contains(key) && !key.startsWith(KAFKA) && !key.startsWith(TopicSettings.KEY_PREFIX)) {
                // A line with no value may be the stray half of a secret.
                throw new InvalidInputException(
                        file + (value.isEmpty() ? ": a line is not key=value" : ": there is no setting '" + name + "'")
                                + "; " + Suggestions.cure(key, KEYS) + " (Kafka's own start with " + KAFKA + " or "
                                + TopicSettings.KEY_PREFIX + ")");
            }
            if (!value.isEmpty()) {
                values.put(key, value);
            }
        }
    }

    DataDirectory data() {
        Path root = Path.of(values.getOrDefault("data", ".raven"));
        return new DataDirectory(root, value("bootstrap").map(cluster -> Host.name()));
    }

    public Path dataPath() {
        return data().root();
    }

    /** Keeps the data directory for one of a sweep's runs, so that no two tasks share one. On a cluster they may. */
    public void dedicateTo(String run, List<String> runsOfSweep) throws IOException {
        if (cluster().isPresent()) {
            return;
        }
        String cure = "; give each task its own, as in --data study/$SLURM_ARRAY_TASK_ID";
        if (value("data").filter(path -> !path.isEmpty()).isEmpty()) {
            throw new InvalidInputException("--index needs a data directory" + cure);
        }
        if (value("store").isPresent()) {
            throw new InvalidInputException(
                    "--index: merge looks for a task's checkpoints in its --data; leave --store and RAVEN_STORE out");
        }
        String owner = data().giveTo(run);
        if (!owner.equals(run)) {
            int index = runsOfSweep.indexOf(owner);
            throw new InvalidInputException(dataPath() + " is the directory of " + owner
                    + (index < 0 ? ", which is not in this sweep" : ", which is --index " + index) + cure);
        }
    }

    /** Where checkpoints are: empty on a cluster for which no store is given. */
    public Optional<Path> store() {
        return value("store")
                .map(Path::of)
                .or(() -> cluster().isPresent() ? Optional.empty() : Optional.of(data().checkpoints()));
    }

    /** Whether there is no log yet, so that a command which only reads need not start one. */
    public boolean isUnused() {
        return cluster().isEmpty() && !data().isInUse() && !Files.isDirectory(data().journals());
    }

    /** The cluster to use in place of the embedded broker, if one is named. */
    public Optional<LogConfig> cluster() {
        Optional<String> bootstrap = value("bootstrap");
        Optional<String> registry = value("registry");
        if (bootstrap.isPresent() != registry.isPresent()) {
            throw new InvalidInputException(
                    "a cluster needs a broker and a registry; give both --bootstrap and --registry");
        }
        if (bootstrap.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> kafka = under(KAFKA);
        Optional<String> authorization = value("registry.token")
                .map(token -> "Bearer " + token)
                .or(() -> value("registry.auth").map(Credentials::basic));
        if (authorization.filter(header -> !header.matches("[ -~]+")).isPresent()) {
            throw new InvalidInputException("registry.token has a character that HTTP forbids; copy it again");
        }
        OptionalInt replication =
                value("replication").isPresent() ? OptionalInt.of(number(REPLICATION)) : OptionalInt.empty();
        return Optional.of(new LogConfig(
                bootstrap.get(),
                address(registry.orElseThrow()),
                prefix(),
                number(PARTITIONS),
                replication,
                new TopicSettings(under(TopicSettings.KEY_PREFIX)),
                new Credentials(
                        kafka, authorization, value("registry.certificate").map(Connection::pem))));
    }

    private Map<String, String> under(String prefix) {
        Map<String, String> found = new HashMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }

    /** Takes the text itself, or the name of its file. */
    private static String pem(String given) {
        try {
            return given.contains("-----BEGIN") ? given : Files.readString(Path.of(given));
        } catch (IOException | InvalidPathException e) {
            throw new InvalidInputException(
                    "registry.certificate is neither PEM text nor a readable file of it; give one of these");
        }
    }

    /** The settings that all users of one log must agree on. */
    Map<String, String> topicLayout() {
        LogConfig.checkPrefix(prefix());
        return Map.of("prefix", prefix(), PARTITIONS.key(), String.valueOf(number(PARTITIONS)));
    }

    /** The embedded broker is one node with its own secret, so only the names and partitions of topics can be chosen. */
    LogConfig embedded(Keys keys) {
        return keys.config(prefix(), number(PARTITIONS));
    }

    /** The flags with which another command finds the same log from any directory. They hold no secret. */
    List<String> flags() {
        Map<String, String> flags = new LinkedHashMap<>();
        file.ifPresent(path -> flags.put("properties", path.toAbsolutePath().toString()));
        flags.put("data", dataPath().toAbsolutePath().normalize().toString());
        value("store")
                .ifPresent(path ->
                        flags.put("store", Path.of(path).toAbsolutePath().toString()));
        Stream.of("bootstrap", "registry", "prefix", "partitions", "replication")
                .forEach(key -> Optional.ofNullable(overrides.get(key)).ifPresent(value -> flags.put(key, value)));
        return flags.entrySet().stream()
                .flatMap(flag -> Stream.of("--" + flag.getKey(), flag.getValue()))
                .toList();
    }

    /** The properties file, if one is given. */
    Optional<Path> file() {
        return file;
    }

    private String prefix() {
        return value("prefix").orElse(LogConfig.DEFAULT_PREFIX);
    }

    private int number(Setting<Integer> setting) {
        return Assignment.read(setting, value(setting.key()).orElse(setting.fallback()), "--" + setting.key());
    }

    private static URI address(String text) {
        try {
            return URI.create(text);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("--registry is not a URL; give one like http://localhost:8081");
        }
    }

    private Optional<String> value(String key) {
        return Optional.ofNullable(values.get(key));
    }
}
