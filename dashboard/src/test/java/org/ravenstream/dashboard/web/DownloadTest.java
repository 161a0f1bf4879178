package org.ravenstream.dashboard.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DownloadTest {
    @Test
    void namesThatAreLongOrAllPunctuationStayShortSafeAndApart() {
        String sweep = "study/" + "per-rule=400,".repeat(20);
        assertThat(Stream.of(sweep + "seed=0", sweep + "seed=1", "../", "?")
                        .map(run -> new Download(List.of(run, "c3")).name()))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("\\w[\\w-]{0,47}_c3"));
    }
}
