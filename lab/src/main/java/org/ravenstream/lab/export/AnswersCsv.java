package org.ravenstream.lab.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;

/** A checkpoint's answers to eight-choice puzzles, one to a row. */
public final class AnswersCsv {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader("step,recipe,split,index,group,rules,target,choice,probabilities,codes".split(",", -1))
            .get();

    private AnswersCsv() {}

    /** Returns the number of rows. */
    public static int write(List<Answers> shards, Path file) throws IOException {
        AtomicFile.write(file, out -> {
            CSVPrinter printer = new CSVPrinter(new OutputStreamWriter(out, UTF_8), FORMAT);
            for (Answers shard : shards) {
                for (Answer answer : shard.getAnswers()) {
                    printer.printRecord(
                            shard.getHeader().getStep(),
                            Formats.asCsvText(shard.getHeader().getRecipe()),
                            Formats.asCsvText(shard.getSplit()),
                            answer.getIndex(),
                            Formats.asCsvText(answer.getGroup()),
                            Formats.asCsvText(String.join(";", answer.getRules())),
                            answer.getTarget(),
                            answer.getChoice(),
                            Joiner.on(' ').join(answer.getProbabilities()),
                            Joiner.on(' ').join(answer.getCodes()));
                }
            }
            printer.flush();
        });
        return shards.stream().mapToInt(shard -> shard.getAnswers().size()).sum();
    }
}
