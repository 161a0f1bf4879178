package org.ravenstream.dashboard.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.schemas.events.Answer;

/**
 * How well a puzzle's codes tell its rules. For each rule, naive Bayes learns from some answers whether a puzzle has it,
 * and is scored on others by balanced accuracy, whose chance is one half. Each configuration has classifiers of its own,
 * since codes that told only the configuration would hint at its rules.
 */
record RuleReadout(List<Answer> fitted, List<Answer> tested) {
    /** A rule counts if both sets have so many puzzles with it, and so many without. */
    private static final int LEAST_EXAMPLES = 10;
    /** Each class starts from this many puzzles' worth of the codes' overall frequencies. */
    private static final double PRIOR_PUZZLES = 20;

    /** The mean over configurations and rules. */
    OptionalDouble accuracy() {
        Map<String, List<Answer>> testedByGroup = byGroup(tested);
        return byGroup(fitted).entrySet().stream()
                .map(group -> new RuleReadout(group.getValue(), testedByGroup.getOrDefault(group.getKey(), List.of())))
                .flatMapToDouble(RuleReadout::accuracyOfEachRule)
                .average();
    }

    /** The same, once the fitted puzzles of each configuration have been dealt one another's rules. */
    RuleReadout shuffled() {
        List<Answer> dealt = new ArrayList<>();
        for (List<Answer> group : byGroup(fitted).values()) {
            int[] order = Seeds.permutation(group.size(), Seeds.random(0));
            IntStream.range(0, order.length)
                    .forEach(i -> dealt.add(Answer.newBuilder(group.get(i))
                            .setRules(group.get(order[i]).getRules())
                            .build()));
        }
        return new RuleReadout(dealt, tested);
    }

    private DoubleStream accuracyOfEachRule() {
        return fitted.stream()
                .flatMap(answer -> answer.getRules().stream())
                .distinct()
                .filter(rule -> hasBothClasses(fitted, rule) && hasBothClasses(tested, rule))
                .mapToDouble(this::balancedAccuracy);
    }

    private double balancedAccuracy(String rule) {
        Counts with = Counts.of(having(fitted, rule, true));
        Counts without = Counts.of(having(fitted, rule, false));
        return (shareTakenFor(with, without, having(tested, rule, true))
                        + shareTakenFor(without, with, having(tested, rule, false)))
                / 2;
    }

    /** A tie is half right. */
    private static double shareTakenFor(Counts own, Counts other, List<Answer> answers) {
        return answers.stream()
                .mapToDouble(answer -> IntStream.range(0, answer.getCodes().size())
                        .mapToDouble(position -> own.logOdds(
                                other, new Code(position, answer.getCodes().get(position))))
                        .sum())
                .map(odds -> (Math.signum(odds) + 1) / 2)
                .average()
                .orElseThrow();
    }

    private record Code(int position, int code) {}

    private record Counts(Multiset<Code> codes, int puzzles) {
        static Counts of(List<Answer> answers) {
            Multiset<Code> codes = HashMultiset.create();
            answers.forEach(answer -> IntStream.range(0, answer.getCodes().size())
                    .forEach(position ->
                            codes.add(new Code(position, answer.getCodes().get(position)))));
            return new Counts(codes, answers.size());
        }

        double logOdds(Counts other, Code code) {
            double overall = (double) (codes.count(code) + other.codes.count(code)) / (puzzles + other.puzzles);
            return overall == 0 ? 0 : Math.log(chanceOf(code, overall) / other.chanceOf(code, overall));
        }

        private double chanceOf(Code code, double overall) {
            return (codes.count(code) + PRIOR_PUZZLES * overall) / (puzzles + PRIOR_PUZZLES);
        }
    }

    private static boolean hasBothClasses(List<Answer> answers, String rule) {
        int with = having(answers, rule, true).size();
        return Math.min(with, answers.size() - with) >= LEAST_EXAMPLES;
    }

    private static List<Answer> having(List<Answer> answers, String rule, boolean has) {
        return answers.stream()
                .filter(answer -> answer.getRules().contains(rule) == has)
                .toList();
    }

    private static Map<String, List<Answer>> byGroup(List<Answer> answers) {
        return answers.stream().collect(groupingBy(Answer::getGroup, TreeMap::new, toList()));
    }
}
