package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Help, completion, and the commands that the docs quote. */
class HelpTest {
    private static final Path ROOT = Path.of(System.getProperty("raven.root"));
    private static final Pattern QUOTED =
            Pattern.compile("(?m)(?:`|^|\\$ |\\()(?:\\./)?raven ([a-z][a-z-]*[^`\\n)#&|]*)");

    static Set<String> commands() {
        return Raven.commandLine().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandIsListedAndItsHelpHasAnExampleThatParses(String command) {
        String example = Raven.commandLine(command)
                .getSubcommands()
                .get(command)
                .getCommandSpec()
                .usageMessage()
                .footer()[0];

        assertThat(Outcome.of(command, "--help").succeeded().out()).contains("Example: ");
        assertThat(example).contains("raven " + command);
        String[] words = words(example.replaceFirst(".*?raven ", "").replaceFirst("\\).*", ""));
        assertThat(Raven.commandLine(words)
                        .parseArgs(words)
                        .subcommand()
                        .commandSpec()
                        .name())
                .isEqualTo(command);
    }

    @Test
    void theOverviewAndTheManualHaveEveryCommand() throws IOException {
        String overview = Outcome.of("--help").succeeded().out();
        String manual = Files.readString(ROOT.resolve("docs/commands.md"));

        assertThat(Outcome.of("help", "train").succeeded()).isEqualTo(Outcome.of("train", "--help"));
        assertThat(commands()).allSatisfy(command -> {
            assertThat(overview).containsPattern("(?m)^  " + command + " +[A-Z]");
            assertThat(manual).containsPattern("`" + command + "[ `]");
        });
    }

    @Test
    void everyCommandAndFlagThatTheDocsQuoteExists() throws IOException {
        CommandLine raven = Raven.commandLine();
        List<String> quoted = new ArrayList<>();
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                QUOTED.matcher(Files.readString(page).replace("\\\n", ""))
                        .results()
                        .forEach(match -> quoted.add(match.group(1)));
            }
        }

        assertThat(quoted).hasSizeGreaterThan(50).allSatisfy(line -> {
            String[] words = words(line);
            assertThat(raven.getSubcommands()).containsKey(words[0]);
            assertThat(Stream.of(words).filter(word -> word.startsWith("--")))
                    .isSubsetOf(raven.getSubcommands()
                            .get(words[0])
                            .getCommandSpec()
                            .optionsMap()
                            .keySet());
        });
    }

    @ParameterizedTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs bash")
    @CsvSource({"raven dat, datasets", "raven replay --eva, --evaluator", "raven train --model sran-t, sran-tiny"})
    void bashCompletes(String typed, String expected, @TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("completion"),
                Outcome.of("completion").succeeded().out());
        Process bash = new ProcessBuilder(
                        "bash",
                        "-c",
                        "source completion; COMP_LINE=$0; COMP_WORDS=($0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_raven; echo ${COMPREPLY[@]}",
                        typed)
                .directory(folder.toFile())
                .start();

        assertThat(bash.inputReader().lines()).containsExactly(expected);
    }

    private static String[] words(String line) {
        return new StringTokenizer(
                        line,
                        StringMatcherFactory.INSTANCE.splitMatcher(),
                        StringMatcherFactory.INSTANCE.quoteMatcher())
                .getTokenArray();
    }
}
