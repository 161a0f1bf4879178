package org.ravenstream.evaluators.builtin;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.ravenstream.evaluators.api.AnswerEvaluator;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;

/**
 * How often each code stands in the rule of a puzzle's first two rows: in all, by the puzzle's rules, and by position.
 * Live codes are those used at all, and the perplexity is how many equally used codes would have the same entropy.
 */
public final class CodeUsage implements AnswerEvaluator {
    private static final int MAX_CODES = 1024;

    @Override
    public String name() {
        return BuiltIn.CODES;
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public void scoreAnswers(Answers shard, Tally tally) {
        int size = shard.getCodebookSize();
        checkArgument(size >= 0 && size <= MAX_CODES, "a codebook of %s codes is out of range", size);
        Metric usage = BuiltIn.CODE_USAGE.with(BuiltIn.SPLIT, shard.getSplit());
        Map<Metric, long[]> histograms = new LinkedHashMap<>();
        Function<Metric, long[]> bins = metric -> histograms.computeIfAbsent(metric, unused -> new long[size]);
        List<long[]> byPosition = new ArrayList<>();
        for (Answer answer : shard.getAnswers()) {
            List<Integer> codes = answer.getCodes();
            checkArgument(codes.stream().allMatch(code -> code >= 0 && code < size), "a code is not in the codebook");
            if (codes.isEmpty()) {
                continue;
            }
            Stream.concat(
                            Stream.of(usage),
                            answer.getRules().stream().distinct().map(rule -> usage.with(BuiltIn.RULE, rule)))
                    .map(bins)
                    .forEach(counts -> codes.forEach(code -> counts[code]++));
            for (int position = 0; position < codes.size(); position++) {
                if (position == byPosition.size()) {
                    byPosition.add(bins.apply(usage.with(BuiltIn.POSITION, position)));
                }
                byPosition.get(position)[codes.get(position)]++;
            }
        }
        histograms.forEach((metric, counts) -> tally.addHistogram(metric, Longs.asList(counts)));
    }

    @Override
    public void summariseAnswers(Summary summary) {
        summary.histograms().forEach((metric, counts) -> {
            if (!metric.labels().containsKey(BuiltIn.POSITION)) {
                double total =
                        (double) counts.stream().mapToLong(Long::longValue).sum();
                double[] shares = counts.stream()
                        .filter(count -> count > 0)
                        .mapToDouble(count -> count / total)
                        .toArray();
                summary.addValue(new Metric(BuiltIn.LIVE_CODES.name(), metric.labels()), shares.length);
                summary.addValue(
                        new Metric(BuiltIn.PERPLEXITY.name(), metric.labels()),
                        Math.exp(DoubleStream.of(shares)
                                .map(share -> -share * Math.log(share))
                                .sum()));
            }
        });
    }
}
