package org.ravenstream.dashboard.figures;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.eventlog.shards.ShardFinder;

/** Every chart that there is for a selection, by the view that shows it. */
public record Catalogue(Selection selection, ShardFinder finder) {
    /** The pages of charts. */
    public enum View {
        LEARNING,
        RULES,
        COMPARISONS,
        METRICS
    }

    public List<Panel> panels(View view) {
        return switch (view) {
            case LEARNING ->
                Stream.concat(new Learning(selection).panels(), new AnyMetrics(selection).panels(false))
                        .toList();
            case RULES ->
                selection.members().stream()
                        .flatMap(member -> new ByRule(member, selection.step()).panels())
                        .toList();
            case COMPARISONS ->
                Stream.of(
                                new Methods(selection).panels(),
                                new Scaling(selection).panels(),
                                selection.members().stream()
                                        .flatMap(member -> new Probing(member, selection.step(), finder).panels()))
                        .flatMap(panels -> panels)
                        .toList();
            case METRICS ->
                Stream.of(false, true)
                        .flatMap(new AnyMetrics(selection)::panels)
                        .toList();
        };
    }

    /** The charts of learning, rules and comparisons. */
    public List<Panel> usual() {
        return Stream.of(View.LEARNING, View.RULES, View.COMPARISONS)
                .flatMap(view -> panels(view).stream())
                .toList();
    }

    public Optional<Panel> withId(String id) {
        return Stream.of(View.values())
                .flatMap(view -> panels(view).stream())
                .filter(panel -> panel.id().equals(id))
                .findFirst();
    }
}
