package org.ravenstream.lab.services;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.metrics.BuiltIn;

/** Users' jars, which offer evaluators and model families as Java services. */
public final class Plugins {
    private static final List<Class<?>> SERVICES = List.of(Evaluator.class, ModelFamily.class);

    private Plugins() {}

    /** Makes these jars, and the jars in these directories, visible to this thread and to those that it starts. */
    public static void install(List<Path> places) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (Path place : places) {
            for (Path jar : jarsAt(place)) {
                jars.add(jar.toUri().toURL());
            }
        }
        if (jars.isEmpty()) {
            return;
        }
        Thread.currentThread()
                .setContextClassLoader(new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader()));
        try {
            checkEvaluatorNames(Stream.empty());
            checkNames("model", Models.names());
            if (evaluators().stream().anyMatch(evaluator -> evaluator.version() < 1)) {
                throw new InvalidInputException("--plugins: an evaluator's version is below 1; count versions from 1");
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new InvalidInputException(
                    "--plugins: " + Reasons.of(e) + (e.getCause() == null ? "" : " (" + Reasons.of(e.getCause()) + ")")
                            + "; mend the plugin and build it again");
        }
    }

    public static List<Evaluator> evaluators() {
        return ServiceLoader.load(Evaluator.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    private static List<Path> jarsAt(Path place) throws IOException {
        List<Path> jars = List.of(place);
        if (Files.isDirectory(place)) {
            try (Stream<Path> files = Files.list(place)) {
                jars = files.filter(
                                file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                        .sorted()
                        .toList();
            }
        }
        boolean offersAny = false;
        for (Path jar : jars) {
            offersAny |= offersAService(jar);
        }
        if (!offersAny) {
            throw new InvalidInputException("--plugins: " + place
                    + " offers no evaluator or model; give a jar that names its class in META-INF/services/"
                    + Evaluator.class.getName() + " or " + ModelFamily.class.getName());
        }
        return jars;
    }

    private static boolean offersAService(Path jar) throws IOException {
        if (!Files.exists(jar)) {
            throw new InvalidInputException("--plugins: " + jar + " does not exist; build it first");
        }
        try (ZipFile archive = new ZipFile(jar.toFile())) {
            return SERVICES.stream()
                    .anyMatch(service -> archive.getEntry("META-INF/services/" + service.getName()) != null);
        } catch (ZipException e) {
            throw new InvalidInputException("--plugins: " + jar + " is not a jar; give a jar, or a directory of them");
        }
    }

    /** Those of the plugins, and some more. */
    static void checkEvaluatorNames(Stream<String> more) {
        checkNames(
                "evaluator",
                Streams.concat(
                                BuiltIn.EVALUATORS.stream(),
                                Stream.of(BuiltIn.DYNAMICS),
                                evaluators().stream().map(Evaluator::name),
                                more)
                        .toList());
    }

    /** Names go into consumer groups, keys and file names. */
    private static void checkNames(String kind, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!String.valueOf(name).matches("[a-z0-9][a-z0-9-]{0,63}") || !seen.add(name)) {
                throw new InvalidInputException("the " + kind + " name '" + name
                        + "' is taken or malformed; give another, of up to 64 small letters, digits and hyphens");
            }
        }
    }
}
