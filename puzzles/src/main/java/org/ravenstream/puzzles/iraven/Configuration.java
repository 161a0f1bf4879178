package org.ravenstream.puzzles.iraven;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/** I-RAVEN's seven arrangements of slots. */
public enum Configuration {
    CENTER("center", "center_single"),
    GRID_2X2("2x2", "distribute_four"),
    GRID_3X3("3x3", "distribute_nine"),
    LEFT_RIGHT("left-right", "left_center_single_right_center_single"),
    UP_DOWN("up-down", "up_center_single_down_center_single"),
    OUT_IN_CENTER("out-in-center", "in_center_single_out_center_single"),
    OUT_IN_GRID("out-in-grid", "in_distribute_four_out_center_single");

    private static final Map<Configuration, List<Component>> COMPONENTS = Map.of(
            CENTER, List.of(Component.single(0.5, 0.5, 1)),
            GRID_2X2, List.of(Component.grid(0.5, 0, 0.25, 0.75)),
            GRID_3X3, List.of(Component.grid(0.33, 0, 0.16, 0.5, 0.83)),
            LEFT_RIGHT, List.of(Component.single(0.5, 0.25, 0.5), Component.single(0.5, 0.75, 0.5)),
            UP_DOWN, List.of(Component.single(0.25, 0.5, 0.5), Component.single(0.75, 0.5, 0.5)),
            OUT_IN_CENTER, List.of(Component.OUTER, Component.single(0.5, 0.5, 0.33)),
            OUT_IN_GRID, List.of(Component.OUTER, Component.grid(0.15, 2, 0.42, 0.58)));

    private final String label;
    private final String folder;

    Configuration(String label, String folder) {
        this.label = label;
        this.folder = folder;
    }

    /** By its label or its folder's name, in any letter case. */
    public static Optional<Configuration> named(String name) {
        return Stream.of(values())
                .filter(one -> one.label.equalsIgnoreCase(name) || one.folder.equalsIgnoreCase(name))
                .findFirst();
    }

    public static Configuration parse(String name) {
        return named(name)
                .orElseThrow(() -> new InvalidInputException("there is no configuration '" + name + "'; give "
                        + Stream.of(values()).map(Configuration::label).collect(joining(", "))));
    }

    public String label() {
        return label;
    }

    /** Later ones are drawn over earlier ones. */
    public List<Component> components() {
        return requireNonNull(COMPONENTS.get(this));
    }
}
