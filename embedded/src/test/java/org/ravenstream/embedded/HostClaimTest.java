package org.ravenstream.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.eventlog.StopSignal;

class HostClaimTest {
    @TempDir
    Path folder;

    @Test
    void aClaimThatNobodyRenewsIsRemovedEvenIfItsClockIsAhead() throws IOException {
        Path file = Files.writeString(folder.resolve("host"), "dead-node");
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().plus(Duration.ofHours(1))));

        assertThatThrownBy(() -> new HostClaim(file).hold(() -> {})).hasMessageContaining("host dead-node");
        assertThat(new HostClaim(file).outwaitOtherHost(Duration.ZERO)).isTrue();
        assertThat(file).doesNotExist();
    }

    @Test
    void aHolderNoticesThatItsClaimIsTakenAndLeavesItAlone() throws IOException {
        Path file = folder.resolve("host");
        StopSignal lost = new StopSignal();
        HostClaim claim = new HostClaim(file);
        claim.hold(lost::raise);
        assertThat(new HostClaim(file).outwaitOtherHost(Duration.ZERO)).isFalse();

        Files.writeString(file, "successor");

        assertThat(lost.await(Duration.ofSeconds(10))).isTrue();
        claim.release();
        assertThat(file).hasContent("successor");
    }
}
