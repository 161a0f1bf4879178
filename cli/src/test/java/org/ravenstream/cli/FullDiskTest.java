package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Fills a small file system that it mounts, so it needs root on Linux. */
@EnabledIfSystemProperty(named = "raven.long", matches = "true", disabledReason = "the long form")
@EnabledIfSystemProperty(named = "user.name", matches = "root")
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    @TempDir
    Path folder;

    @Test
    void aFullDiskIsReportedAndTheRunEndsOnceThereIsRoom() throws Exception {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        execute("mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk.toString());
        try (RavenProcess train = new RavenProcess(
                folder,
                "train --name a --model set-model --per-rule 20 --steps 1500 --set batch=4 --set checkpoint.every=100 --set generate.count=1 --set complete.count=0 --data disk/data --exit")) {
            train.awaitOutput("training, step [1-9]");
            Path filler = disk.resolve("filler");
            assertThatThrownBy(() -> Files.write(filler, new byte[200 << 20])).hasMessageContaining("No space left");
            train.awaitOutput("is full; free some space");
            Files.delete(filler);

            assertThat(train.finish().succeeded().err()).contains("a: finished, step 1500/1500");
        } finally {
            RavenProcess.killBroker(disk.resolve("data"));
            execute("umount", "--lazy", disk.toString());
        }
    }

    private static void execute(String... command) throws Exception {
        assertThat(new ProcessBuilder(command).inheritIO().start().waitFor()).isZero();
    }
}
