package org.ravenstream.dashboard.figures;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunView;

/**
 * The runs that a user looks at, and how.
 *
 * @param overSeeds whether runs that differ only in their seed are shown as one mean
 * @param smoothing the decay of the loss's moving average; 0 for none
 * @param step the checkpoint for figures of one checkpoint, which take the last one up to it
 */
public record Selection(List<Member> members, Progression axis, boolean overSeeds, double smoothing, long step) {
    public static final long LAST_STEP = Long.MAX_VALUE;
    private static final String SEED = "seed";

    /** A run, with the name and the colour that it has in every chart. */
    public record Member(RunView run, String label, int colour) {
        Panel panel(String kind, String title, String note, String whenEmpty, Function<String, Chart> fromTitle) {
            return panel(kind, title, note, new Advice(whenEmpty), fromTitle);
        }

        Panel panel(String kind, String title, String note, Advice whenEmpty, Function<String, Chart> fromTitle) {
            return new Panel(kind, label, label + ": " + title, note, whenEmpty, fromTitle);
        }
    }

    /** Runs that are drawn as one. */
    public record Group(String name, int colour, List<RunView> runs) {
        public String label() {
            return label(runs.size());
        }

        /** Says how many of its seeds something rests on. */
        public String label(int seeds) {
            return runs.size() == 1 ? name : name + " (" + seeds + (seeds == 1 ? " seed)" : " seeds)");
        }
    }

    /** What learning is plotted against. */
    public enum Progression {
        STEP,
        LOG,
        TIME
    }

    public Selection {
        if (!(smoothing >= 0 && smoothing < 1)) {
            throw new InvalidInputException("a smoothing of " + smoothing + " is out of range; give 0 to below 1");
        }
    }

    /** Runs under their own names, or under a label each. */
    public static List<Member> labelled(List<RunView> runs, List<String> labels) {
        if (runs.isEmpty()) {
            throw new InvalidInputException("there are no runs; start one with raven demo");
        }
        if (!labels.isEmpty()
                && (labels.size() != runs.size() || Set.copyOf(labels).size() < labels.size())) {
            throw new InvalidInputException(
                    "--label: there are " + runs.size() + " runs; give each a label of its own");
        }
        return IntStream.range(0, runs.size())
                .mapToObj(i ->
                        new Member(runs.get(i), labels.isEmpty() ? runs.get(i).name() : labels.get(i), i))
                .toList();
    }

    /** Leaves the name of a sweep out of the labels, if all runs are of it. */
    Selection withoutSweepName() {
        String sweep = members.get(0).label().replaceFirst("(?s)(?<=/).*", "");
        if (!sweep.endsWith("/")
                || !members.stream()
                        .allMatch(member -> member.label().equals(member.run().name())
                                && member.label().startsWith(sweep)
                                && !member.label().equals(sweep))) {
            return this;
        }
        List<Member> shorter = members.stream()
                .map(member -> new Member(member.run(), member.label().substring(sweep.length()), member.colour()))
                .toList();
        return new Selection(shorter, axis, overSeeds, smoothing, step);
    }

    public List<RunView> runs() {
        return members.stream().map(Member::run).toList();
    }

    /** Those of its runs that learn from some puzzles. */
    public Selection of(Domain domain) {
        List<Member> own = members.stream()
                .filter(member -> member.run().domain() == domain)
                .toList();
        return new Selection(own, axis, overSeeds, smoothing, step);
    }

    public List<Group> groups() {
        Map<Object, List<Member>> byConfiguration = new LinkedHashMap<>();
        Multiset<Object> repeats = HashMultiset.create();
        for (Member member : members) {
            RunView run = member.run();
            Object configuration = List.of(
                    run.model(),
                    run.request().getCheckpointSteps(),
                    Maps.filterKeys(run.settings(), Selection::isOfConfiguration));
            // A seed that comes again is no further evidence, and starts another group.
            Object key = overSeeds
                    ? List.of(
                            configuration,
                            repeats.add(List.of(configuration, run.settings().getOrDefault(SEED, "")), 1))
                    : run.id();
            byConfiguration.computeIfAbsent(key, unused -> new ArrayList<>()).add(member);
        }
        return byConfiguration.values().stream()
                .map(alike -> new Group(
                        labelOf(alike),
                        alike.get(0).colour(),
                        alike.stream().map(Member::run).toList()))
                .toList();
    }

    /** A run's kind, and the settings that tell it from the selection's others of that kind. */
    String configurationOf(RunView run, Function<RunView, String> kind, Set<String> ignored) {
        List<RunView> alike = runs().stream()
                .filter(other -> kind.apply(other).equals(kind.apply(run)))
                .toList();
        Map<String, String> telling = Maps.filterEntries(
                run.settings(),
                own -> isOfConfiguration(own.getKey())
                        && !ignored.contains(own.getKey())
                        && alike.stream()
                                .anyMatch(other -> !other.settings().entrySet().contains(own)));
        return (kind.apply(run) + " " + Formats.pairs(telling)).strip();
    }

    /** Which checkpoints keep their files changes no figure, and its default differs between releases. */
    private static boolean isOfConfiguration(String setting) {
        return !setting.equals(SEED) && !setting.startsWith("checkpoint.keep-");
    }

    private static String labelOf(List<Member> alike) {
        if (alike.size() == 1) {
            return alike.get(0).label();
        }
        String shared = alike.stream()
                .map(Member::label)
                .reduce(Strings::commonPrefix)
                .orElseThrow()
                .replaceFirst("(\\W+s(eed)?)?\\W*$", "");
        return shared.isEmpty() ? alike.get(0).run().model() : shared;
    }
}
