package org.ravenstream.runs.view;

/** How many of the shards that are drawn an evaluator has scored, or has refused. */
public record Coverage(long drawn, long scored, long refused) {
    public static final Coverage NOTHING = new Coverage(0, 0, 0);

    public long lag() {
        return Math.max(0, drawn - scored - refused);
    }

    public Coverage plus(Coverage other) {
        return new Coverage(drawn + other.drawn, scored + other.scored, refused + other.refused);
    }
}
