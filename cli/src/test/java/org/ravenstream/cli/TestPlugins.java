package org.ravenstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.gpt2.Gpt2Family;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.matrix.Matrix;

/** Plugins as users would write them. A jar that names one is all that a test needs, since they are on its class path. */
public final class TestPlugins {
    private TestPlugins() {}

    static Path jar(Path folder, String name, Class<?>... classes) throws IOException {
        Path jar = folder.resolve(name + ".jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            Class<?> service = Evaluator.class.isAssignableFrom(classes[0]) ? Evaluator.class : ModelFamily.class;
            zip.putNextEntry(new ZipEntry("META-INF/services/" + service.getName()));
            zip.write(Stream.of(classes)
                    .map(Class::getName)
                    .collect(joining("\n"))
                    .getBytes(UTF_8));
        }
        return jar;
    }

    /** Counts the matrices whose first slot is empty. */
    public static class Early implements Evaluator {
        @Override
        public String name() {
            return getClass().getSimpleName().toLowerCase(Locale.ROOT);
        }

        @Override
        public void score(Shard shard, Tally tally) {
            tally.add(
                    Metric.named("gaps"),
                    Share.of(
                            shard.matrices().stream()
                                    .filter(matrix -> matrix.cell(0) == Matrix.EMPTY)
                                    .count(),
                            shard.matrices().size()));
        }
    }

    public static final class Late extends Early {}

    /** Late's next version. */
    public static final class Revised extends Early {
        @Override
        public String name() {
            return "late";
        }

        @Override
        public int version() {
            return 2;
        }
    }

    public static final class Throws extends Early {
        @Override
        public void score(Shard shard, Tally tally) {
            throw new StackOverflowError();
        }
    }

    public static final class Hangs extends Early {
        @Override
        public void score(Shard shard, Tally tally) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofDays(1));
        }
    }

    public static final class Consistency extends Early {}

    /** A model with a solver that fails an assertion. With the seed 1, its trainer overflows the stack. */
    public static final class Faulty implements ModelFamily {
        private final ModelFamily sound = new Gpt2Family();

        @Override
        public List<Setting<?>> settings() {
            return sound.settings();
        }

        @Override
        public Map<String, Preset> presets() {
            return Map.of("faulty", sound.presets().get("gpt2-tiny"));
        }

        @Override
        public Model create(Settings settings) {
            if (settings.get(TrainingSettings.SEED) == 1
                    && Thread.currentThread().getName().startsWith("trainer")) {
                throw new StackOverflowError();
            }
            return sound.create(settings).and(Solver.generating("asserts", List.of(), draws -> {
                throw new AssertionError("planted");
            }));
        }
    }
}
