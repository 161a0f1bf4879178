package org.ravenstream.models.forward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.models.Models;
import org.ravenstream.models.Presets;

/** Records what our engine computes with each family, and has {@code check_module.py} hold the Python module to that. */
@EnabledIfSystemProperty(named = "raven.torch", matches = ".+", disabledReason = "give -Draven.torch=PYTHON")
class PythonModuleTest {
    private static final Path ROOT = Path.of(System.getProperty("raven.root"));

    /** By the names that the script knows them by: a preset, and its settings. */
    private static final Map<String, String> CASES = ImmutableMap.<String, String>builder()
            .put("set", "set-model width=8 experts.values=4 experts.sets=4")
            .put("set-conditional", "set-model width=8 experts.values=4 experts.sets=4 conditional=true")
            .put("masked-sets", "masked-sets width=8 hidden=16 depth=2")
            .put("masked-cells-conditional", "masked-cells width=8 hidden=16 depth=2 conditional=true")
            .put("masked-random-order", "masked-sets width=8 hidden=16 depth=1 order=random")
            .put("masked-autoregressive", "masked-cells width=8 hidden=16 depth=1 order=reading")
            .put("dit", "dit-tiny width=16 depth=2")
            .put("dit-conditional", "dit-s3 width=16 heads=2 depth=2 conditional=true precision=fp32")
            .put("sit", "sit-tiny width=16 depth=2")
            .put("sit-panels", "sit-panels width=16 depth=2")
            .put("edm", "edm-tiny width=8")
            .put("edm-conditional", "edm-x1 width=8 conditional=true")
            .put("gpt2", "gpt2-tiny width=12 depth=2")
            .put("gpt2-conditional", "gpt2-s width=12 heads=2 depth=2 conditional=true")
            .put("mamba", "mamba-tiny width=6 state=3")
            .put("arii", "arii-tiny width=4 features=10 groups=2 rule.width=8 codebook.size=32")
            .put("arii-small", "arii-small side=24 width=8 features=10 rule.width=8 codebook.size=32")
            .put("sran-small", "sran-small side=24 width=8 features=8 stack.width=4")
            .put("candidates-only", "candidates-only side=12 width=8")
            .put("sran", "sran-tiny width=2 dropout=0.5 columns=true")
            .buildOrThrow();

    @TempDir
    Path folder;

    @Test
    void pyTorchComputesWhatOurEngineDoes(@TempDir Path classes) throws Exception {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader plugins = compileMamba(classes)) {
            Thread.currentThread().setContextClassLoader(plugins);
            List<String> presets =
                    CASES.values().stream().map(words -> words.split(" ", 2)[0]).toList();
            assertThat(Models.namesByFamily())
                    .allSatisfy(family -> assertThat(presets).containsAnyElementsOf(family));
            for (Map.Entry<String, String> one : CASES.entrySet()) {
                String[] presetAndSettings = one.getValue().split(" ", 2);
                Recording.write(
                        Presets.of(presetAndSettings[0], presetAndSettings[1].split(" ")),
                        folder.resolve(one.getKey()));
            }
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
        Recording.write(OwnObjective.preset(), folder.resolve("own-objective"));

        ProcessBuilder check = new ProcessBuilder(
                System.getProperty("raven.torch"),
                "-B",
                ROOT.resolve("models/src/test/python/check_module.py").toString(),
                folder.toString());
        check.environment().put("PYTHONPATH", ROOT.resolve("python/src").toString());
        Process python = check.redirectErrorStream(true).start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        System.out.print(output);

        assertThat(python.waitFor()).as("%s", output).isZero();
    }

    /** Maven builds the example after this module. */
    private static URLClassLoader compileMamba(Path classes) throws IOException {
        Path example = ROOT.resolve("examples/mamba-plugin/src/main");
        try (Stream<Path> files = Files.walk(example.resolve("java"))) {
            String[] arguments = Stream.concat(
                            Stream.of("-proc:none", "-encoding", "UTF-8", "-d", classes.toString()),
                            files.map(Path::toString).filter(name -> name.endsWith(".java")))
                    .toArray(String[]::new);
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                    .isZero();
        }
        return new URLClassLoader(new URL[] {
            classes.toUri().toURL(), example.resolve("resources").toUri().toURL()
        });
    }
}
