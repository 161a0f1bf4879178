package org.ravenstream.lab.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.function.Uncheck;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.runs.view.FigureRow;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.events.Answers;

/** The exports that are tables. Each method returns the number of rows. */
public final class CsvExports {
    private CsvExports() {}

    /** Every figure of some runs, one to a row. */
    public static long metrics(List<RunView> runs, Path file) throws IOException {
        return metrics(runs, file, Formats::asCsvText);
    }

    /** The same for a reader that is no spreadsheet, so that users' text needs no guard. */
    public static long metricsForPrograms(RunView run, Path file) throws IOException {
        return metrics(List.of(run), file, text -> text);
    }

    private static long metrics(List<RunView> runs, Path file, UnaryOperator<String> guard) throws IOException {
        return write(
                file,
                guard,
                "run,step,evaluator,version,recipe,name,labels,value,count,total,low,high,final,meanFromStep,solver",
                runs.stream()
                        .flatMap(CsvExports::figuresOf)
                        .map(row -> Stream.of(
                                row.run(),
                                row.step(),
                                row.evaluator(),
                                row.version(),
                                row.recipe(),
                                row.name(),
                                Formats.pairs(row.labels()),
                                row.value(),
                                row.count(),
                                row.total(),
                                row.low(),
                                row.high(),
                                row.isFinal(),
                                row.meanFromStep(),
                                row.solver())));
    }

    private static Stream<FigureRow> figuresOf(RunView run) {
        return Stream.concat(
                FigureRow.ofTraining(run),
                run.cards().all().stream()
                        .flatMap(card ->
                                card.figures().stream().flatMap(figure -> FigureRow.binsOf(run, card, figure))));
    }

    /** A checkpoint's answers to eight-choice puzzles, one to a row. */
    static long answers(List<Answers> shards, Path file) throws IOException {
        return table(
                file,
                "step,recipe,split,index,group,rules,target,choice,probabilities,codes",
                shards.stream().flatMap(CsvExports::rowsOf));
    }

    /** Any rows, whose texts a spreadsheet will keep as text. */
    public static long table(Path file, String header, Stream<Stream<?>> rows) throws IOException {
        return write(file, Formats::asCsvText, header, rows);
    }

    private static Stream<Stream<?>> rowsOf(Answers shard) {
        return shard.getAnswers().stream()
                .map(answer -> Stream.of(
                        shard.getHeader().getStep(),
                        shard.getHeader().getRecipe(),
                        shard.getSplit(),
                        answer.getIndex(),
                        answer.getGroup(),
                        String.join(";", answer.getRules()),
                        answer.getTarget(),
                        answer.getChoice(),
                        Joiner.on(' ').join(answer.getProbabilities()),
                        Joiner.on(' ').join(answer.getCodes())));
    }

    private static long write(Path file, UnaryOperator<String> guard, String header, Stream<Stream<?>> rows)
            throws IOException {
        LongAdder written = new LongAdder();
        AtomicFile.write(file, out -> {
            CSVPrinter printer = CSVFormat.RFC4180
                    .builder()
                    .setHeader(header.split(",", -1))
                    .get()
                    .print(new OutputStreamWriter(out, UTF_8));
            rows.forEach(row -> {
                Uncheck.run(() ->
                        printer.printRecord(row.map(cell -> cell instanceof String text ? guard.apply(text) : cell)
                                .toArray()));
                written.increment();
            });
            printer.flush();
        });
        return written.sum();
    }
}
