package org.ravenstream.lab.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class FileLabelsTest {
    @Test
    void aSweepsUsualNamesStayReadable() {
        String name = "Small/dit-tiny/held-out=1,16/rate=0.01";

        assertThat(FileLabels.of(name, List.of(name))).isEqualTo("Small+dit-tiny+held-out=1,16+rate=0.01");
    }

    @Test
    void anyNameGetsOneSafeFileNameOfItsOwn() {
        List<String> names =
                List.of("..", "../x", "/x", "-x", "s/a", "s/A", "s+a", "s a", "s_a", "s\\a", "c:a", "é".repeat(100));

        assertThat(names)
                .map(name -> FileLabels.of(name, names).toLowerCase(Locale.ROOT))
                .doesNotHaveDuplicates()
                .allMatch(label -> label.matches("[\\w+][\\w.+~-]{0,109}"));
    }
}
