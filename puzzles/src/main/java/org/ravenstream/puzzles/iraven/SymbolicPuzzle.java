package org.ravenstream.puzzles.iraven;

import java.util.List;
import org.ravenstream.puzzles.pictures.Pictures;

/**
 * An I-RAVEN puzzle, before it is drawn.
 *
 * @param panels the shapes of the context panels row by row, then of the candidates
 * @param target the right candidate, from 0
 */
public record SymbolicPuzzle(
        Configuration configuration, List<List<Shape>> panels, int target, List<ComponentRule> rules) {
    public List<List<Shape>> candidates() {
        return panels.subList(Pictures.CONTEXT, Pictures.PANELS);
    }
}
