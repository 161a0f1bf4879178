package org.ravenstream.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicSettingsTest {
    private final TopicSettings settings =
            new TopicSettings(Map.of("flush.messages", "default", "min.insync.replicas", "3", "segment.ms", "9"));

    @Test
    void aSettingIsReplacedAddedOrLeftToTheBroker() {
        assertThat(settings.appliedTo(Map.of("flush.messages", "1", "min.insync.replicas", "2", "retention.ms", "-1")))
                .isEqualTo(Map.of("min.insync.replicas", "3", "segment.ms", "9", "retention.ms", "-1"));
    }

    @Test
    void onlyWhatWeakensTheLogIsARisk() {
        assertThat(settings.risks()).singleElement().asString().contains("topic.flush.messages=default", "power cut");
    }
}
