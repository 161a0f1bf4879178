package org.ravenstream.bench.selftest;

import java.util.Map;

/**
 * How one check came out.
 *
 * @param figures the numbers of the detail, by name
 */
public record CheckResult(Status status, String detail, Map<String, Object> figures) {
    public enum Status {
        OK,
        FAILED,
        SKIPPED
    }

    static CheckResult of(boolean passed, String detail, Map<String, Object> figures) {
        return new CheckResult(passed ? Status.OK : Status.FAILED, detail, figures);
    }
}
