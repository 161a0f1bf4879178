package org.ravenstream.lab;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.exchange.puzzles.PuzzleSelection;
import org.ravenstream.exchange.puzzles.PuzzleSource;
import org.ravenstream.lab.export.CsvExports;
import org.ravenstream.lab.export.RunWeights;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.view.Formats;

/** A checkpoint's answers to the puzzles in a user's files. Neither goes into the log. */
public record FileAnswers(List<Answered> all) {
    /** Bounds the pictures in memory. */
    private static final int AT_ONCE = 64;

    public record Answered(String file, String group, List<String> rules, int target, int choice) {}

    /** Damaged files are named to the lab's caller, and left out. */
    public static FileAnswers of(
            RunHandle run, Optional<Long> step, PuzzleSource source, List<Split> splits, Device device)
            throws IOException {
        if (run.view().domain() != Domain.CHOICES) {
            throw new InvalidInputException(
                    "'" + run.run().name() + "' learns from matrices, not from pictures; give a run of ARII or SRAN");
        }
        RunWeights weights = run.weights(step, Optional.empty());
        Model model = weights.model();
        int side = model.objective(ChoiceObjective.class).side();
        List<Answered> all = new ArrayList<>();
        List<PuzzleFile> waiting = new ArrayList<>();
        try (Session session = weights.load(device)) {
            Runnable answerWaiting = () -> {
                Streams.forEachPair(
                        waiting.stream(),
                        model
                                .solvers(Solver.Answering.class)
                                .get(0)
                                .answer(
                                        session,
                                        Lists.transform(
                                                waiting,
                                                file -> file.puzzle().pictures().resized(side)))
                                .stream(),
                        (file, choice) -> all.add(new Answered(
                                file.name(),
                                file.group(),
                                file.rules(),
                                file.puzzle().target(),
                                choice.candidate())));
                waiting.clear();
            };
            new PuzzleSelection(source, side, Optional.empty())
                    .forEach(
                            splits,
                            file -> {
                                waiting.add(file);
                                if (waiting.size() == AT_ONCE) {
                                    answerWaiting.run();
                                }
                            },
                            problem -> run.lab().caller().note("raven: not answered: " + problem));
            answerWaiting.run();
        }
        if (all.isEmpty()) {
            throw new InvalidInputException("--dataset: " + source.path() + " has no puzzles to answer; give files like"
                    + " center_single/RAVEN_8_test.npz" + (splits.size() == 1 ? ", or another --split" : ""));
        }
        return new FileAnswers(all);
    }

    /** The headings, a row for each configuration or regime, and one for all. */
    public List<List<String>> table() {
        return Streams.concat(
                        Stream.of(List.of("group", "right", "of", "accuracy")),
                        all.stream().collect(groupingBy(Answered::group, TreeMap::new, toList())).entrySet().stream()
                                .map(group -> row(group.getKey(), group.getValue())),
                        Stream.of(row("all", all)))
                .toList();
    }

    private static List<String> row(String name, List<Answered> answers) {
        long right =
                answers.stream().filter(one -> one.choice() == one.target()).count();
        return List.of(
                name,
                String.valueOf(right),
                String.valueOf(answers.size()),
                Formats.share((double) right / answers.size()));
    }

    public void write(Path file) throws IOException {
        CsvExports.table(
                file,
                "file,group,rules,target,choice",
                all.stream()
                        .map(one -> Stream.of(
                                one.file(), one.group(), String.join(";", one.rules()), one.target(), one.choice())));
    }
}
