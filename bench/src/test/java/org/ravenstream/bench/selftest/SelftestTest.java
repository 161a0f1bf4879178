package org.ravenstream.bench.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SelftestTest {
    @Test
    void bothEncodersOfPicturesAreCheckedByDefaultButNoLargePreset() {
        assertThat(Selftest.smallestOfEachKind())
                .contains("arii-small", "arii-tiny", "sran-small", "sran-tiny")
                .doesNotContain("arii", "dit-s1")
                .doesNotHaveDuplicates();
    }
}
