package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Solver;
import org.ravenstream.schemas.events.RunEvent;

/** Holds the public classes, commands, flags and settings to every recorded release. {@code -Draven.record=NAME} first records today's. */
class PublicSurfaceTest {
    private static final Path RELEASES = Path.of("src/test/resources/surface");
    private static final Pattern OUR_TYPE = Pattern.compile("org\\.ravenstream(\\.[a-z0-9]+)+\\.[A-Z][\\w$]*");
    private static final List<Class<?>> PUBLIC_TYPES = ArchitectureTest.CLASSES.stream()
            .filter(type -> !type.getSimpleName().equals("package-info"))
            .<Class<?>>map(JavaClass::reflect)
            .filter(PublicSurfaceTest::isPublic)
            .toList();

    @BeforeAll
    static void recordIfAsked() throws IOException {
        String name = System.getProperty("raven.record");
        if (name != null) {
            Files.write(Files.createDirectories(RELEASES).resolve(name + ".txt"), surface());
        }
    }

    static List<Path> released() throws IOException {
        try (Stream<Path> files = Files.list(RELEASES)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("released")
    void nothingReleasedIsGoneAndNoInterfaceAsksForMore(Path release) throws IOException {
        List<String> released = Files.readAllLines(release);
        Set<String> today = surface();

        assertThat(Sets.difference(Set.copyOf(released), today)).isEmpty();
        assertThat(today)
                .filteredOn(line -> line.contains(": abstract ") && released.contains(line.replaceFirst(": .*", "")))
                .isSubsetOf(released);
    }

    @Test
    void everyPackageSaysWhetherItIsPublic() {
        assertThat(ArchitectureTest.CLASSES.stream()
                        .map(type -> type.reflect().getPackage())
                        .distinct())
                .allMatch(one -> one.isAnnotationPresent(API.class));
    }

    @Test
    void noPublicSignatureNamesAnInternalType() {
        assertThat(signatures().filter(line -> !internalTypesIn(line).isEmpty()))
                .isEmpty();
    }

    @Test
    void theExamplePluginsUseOnlyPublicTypes() throws IOException {
        StringBuilder sources = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("raven.root"), "examples"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*src.main.*\\.java"))
                    .toList()) {
                sources.append(Files.readString(file));
            }
        }

        assertThat(sources).containsPattern(OUR_TYPE);
        assertThat(internalTypesIn(sources.toString())).isEmpty();
    }

    private static List<String> internalTypesIn(String text) {
        return OUR_TYPE.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(name ->
                        PUBLIC_TYPES.stream().noneMatch(type -> type.getName().equals(name)))
                .toList();
    }

    private static Set<String> surface() {
        Set<String> lines = new TreeSet<>();
        signatures()
                .map(line -> line.replaceAll("(?<=[ (<,])(java|org)(\\.[a-z0-9]+)+\\.(?=[A-Z])", ""))
                .forEach(lines::add);
        Raven.commandLine()
                .getSubcommands()
                .forEach((name, command) -> lines.addAll(command.getCommandSpec().optionsMap().keySet().stream()
                        .map(flag -> "raven " + name + " " + flag)
                        .toList()));
        for (String model : Models.names()) {
            RunPlan plan = RunPlan.of(model, model, List.of());
            plan.request().getSettings().keySet().forEach(key -> lines.add("--model " + model + " --set " + key));
            for (Solver solver : plan.model().solvers()) {
                String recipe = "--model " + model + " --recipe " + solver.name();
                lines.add(recipe);
                solver.settings().forEach(setting -> lines.add(recipe + ":" + setting.key()));
            }
        }
        return lines;
    }

    /** The events are left to their schemas' test. */
    private static Stream<String> signatures() {
        return PUBLIC_TYPES.stream()
                .filter(type -> !type.getPackage().equals(RunEvent.class.getPackage()))
                .flatMap(type -> Stream.concat(
                        Stream.of(type.getName()),
                        Streams.concat(
                                        describe(type.getDeclaredConstructors(), Constructor::toGenericString),
                                        describe(type.getDeclaredMethods(), Method::toGenericString),
                                        describe(type.getDeclaredFields(), Field::toGenericString))
                                .map(member -> type.getName() + ": "
                                        + member.replaceAll(Pattern.quote(type.getName()) + "\\.(?=\\w)", "")
                                                .replaceFirst("^public ", ""))));
    }

    private static <M extends Member & AnnotatedElement> Stream<String> describe(
            M[] members, Function<M, String> text) {
        return Stream.of(members)
                .filter(member -> Modifier.isPublic(member.getModifiers())
                        && !member.isSynthetic()
                        && !member.isAnnotationPresent(API.class))
                .filter(member -> !List.of("equals", "hashCode", "toString").contains(member.getName()))
                .map(text);
    }

    /** The nearest mark counts: a type's own, that of the type around it, or its package's. */
    private static boolean isPublic(Class<?> type) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return false;
        }
        if (!type.isAnnotationPresent(API.class) && type.getEnclosingClass() != null) {
            return isPublic(type.getEnclosingClass());
        }
        API mark = (type.isAnnotationPresent(API.class) ? type : type.getPackage()).getAnnotation(API.class);
        return mark != null && mark.status() == API.Status.STABLE;
    }
}
