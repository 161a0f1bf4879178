package org.ravenstream.lab.check;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ravenstream.exchange.importing.Part;
import org.ravenstream.puzzles.files.AnswerFile;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;
import org.ravenstream.puzzles.scoring.Baselines;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;

/** Scores a file of samples, a file of answers, or both, in one pass over each. */
public record Check(
        Optional<MatrixFile> samples, Optional<CopyReport> copies, Optional<AnswerFile> answers, RuleSet heldOut) {
    /** Also writes a line for each sample, or for each answer if there are no samples. */
    public List<Section> run(OutputStream perSample) throws IOException {
        SampleCsv csv = new SampleCsv(perSample, copies.map(CopyReport::index), samples.isEmpty());
        List<Section> sections = run(Optional.of(csv));
        csv.flush();
        return sections;
    }

    public List<Section> run() throws IOException {
        return run(Optional.empty());
    }

    private List<Section> run(Optional<SampleCsv> csv) throws IOException {
        List<Section> sections = new ArrayList<>();
        if (samples.isPresent()) {
            sections.add(score(samples.get(), csv));
            copies.ifPresent(sections::add);
        }
        if (answers.isPresent()) {
            sections.add(scoreAnswers(answers.get(), csv.filter(unused -> samples.isEmpty())));
        }
        return sections;
    }

    private Section score(List<Matrix> matrices, Optional<SampleCsv> csv) throws IOException {
        ConsistencyCounts counts = new ConsistencyCounts();
        ConsistencyCounts shuffled = new ConsistencyCounts();
        for (List<Matrix> stored : Lists.partition(matrices, Part.SHARD_SIZE)) {
            List<Matrix> shard = List.copyOf(stored);
            for (Matrix matrix : shard) {
                int index = (int) counts.matrices();
                Verdict verdict = counts.add(matrix);
                if (csv.isPresent()) {
                    csv.get().add(index, matrix, verdict, Optional.empty());
                }
            }
            copies.ifPresent(report -> report.add(shard));
            Baselines.shuffled(shard).forEach(shuffled::add);
        }
        return new CheckReport(counts, shuffled.validRows());
    }

    private Section scoreAnswers(AnswerFile file, Optional<SampleCsv> csv) throws IOException {
        CompletionReport report = new CompletionReport(heldOut);
        for (int index = 0; index < file.size(); index++) {
            Matrix matrix = file.get(index);
            Verdict verdict = Checker.check(matrix);
            report.add(file.rule(index), verdict, Checker.check(Baselines.copying(matrix)));
            if (csv.isPresent()) {
                csv.get().add(index, matrix, verdict, Optional.of(file.rule(index)));
            }
        }
        return report;
    }
}
