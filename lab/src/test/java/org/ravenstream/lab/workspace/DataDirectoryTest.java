package org.ravenstream.lab.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class DataDirectoryTest {
    @Test
    void aFolderWithOtherThingsInItIsClosedOnlyInOurPart(@TempDir Path folder) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.createFile(folder.resolve("thesis.tex"));

        new DataDirectory(folder).open();

        assertThat(permissions(folder)).isEqualTo("rwxr-xr-x");
        for (String own : List.of("checkpoints", "cache", "locks", "raven.log")) {
            assertThat(permissions(folder.resolve(own))).endsWith("------");
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
