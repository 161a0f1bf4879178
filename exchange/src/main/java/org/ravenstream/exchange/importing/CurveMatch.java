package org.ravenstream.exchange.importing;

import java.util.List;
import org.ravenstream.runs.view.ScalarCurve;

/**
 * How far some points agree with the curve that a run has.
 *
 * @param shared how many of the points, from the first, the curve has already
 * @param standing how many of the curve's points stay: those, and any from before the first
 * @param lastStandingStep -1 if none stays
 */
record CurveMatch(int shared, int standing, long lastStandingStep) {
    static CurveMatch of(ScalarCurve curve, List<LossFile.Point> points) {
        int earlier =
                points.isEmpty() ? curve.size() : curve.pointsUpTo(points.get(0).step() - 1);
        int standing = earlier;
        for (LossFile.Point point : points) {
            if (standing == curve.size()
                    || curve.steps().get(standing) != point.step()
                    || Double.compare(curve.values().get(standing), point.value()) != 0) {
                break;
            }
            standing++;
        }
        return new CurveMatch(
                standing - earlier, standing, standing == 0 ? -1 : curve.steps().get(standing - 1));
    }
}
