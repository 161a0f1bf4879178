package org.ravenstream.models.setmodel;

import java.util.List;
import org.ravenstream.models.family.Attributes;

/** The part of a matrix that an expert draws. The background network draws what it leaves. */
enum Lead {
    NUMBER(Attributes.LAYOUT),
    SHAPE(1),
    SIZE(2),
    COLOUR(3),
    POSITION(Attributes.LAYOUT);

    static final List<Lead> ALL = List.of(values());

    private final int attribute;

    Lead(int attribute) {
        this.attribute = attribute;
    }

    int attribute() {
        return attribute;
    }

    /** The background's roles under this lead, in the order of drawing: first the half of a panel that leads. */
    List<List<BackgroundRole>> stages() {
        boolean layoutFirst = attribute == Attributes.LAYOUT;
        List<BackgroundRole> left = BackgroundRole.ALL.stream()
                .filter(role -> role.layoutFirst() == layoutFirst && (role.attribute() != attribute || this == NUMBER))
                .toList();
        return List.of(
                left.stream().filter(role -> role.isLayout() == layoutFirst).toList(),
                left.stream().filter(role -> role.isLayout() != layoutFirst).toList());
    }
}
