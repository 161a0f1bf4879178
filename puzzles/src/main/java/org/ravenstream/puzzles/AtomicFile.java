package org.ravenstream.puzzles;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a file so that it appears whole and synced or not at all, and an older one survives any failure. */
public final class AtomicFile {
    /** Produces a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final String ENDING = ".partial";
    private static final Pattern PARTIAL =
            Pattern.compile("\\.(?:(\\d{1,18})@(.*)\\.)?[0-9a-f-]{36}" + Pattern.quote(ENDING));

    /** No writer on another host can be asked whether it lives, but none pauses for this long. */
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);

    private AtomicFile() {}

    public static void write(Path file, Content content) throws IOException {
        removeLeftovers(file.toAbsolutePath().resolveSibling("."));
        Path partial = file.resolveSibling(
                "." + ProcessHandle.current().pid() + "@" + Host.name() + "." + UUID.randomUUID() + ENDING);
        // Ctrl-C skips finally blocks.
        partial.toFile().deleteOnExit();
        try {
            try (FileChannel channel =
                    FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
                content.writeTo(out);
                out.flush();
                channel.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Removes what killed writers have left in a folder, as far as it can. */
    private static void removeLeftovers(Path folder) {
        for (File sibling : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            Matcher writer = PARTIAL.matcher(sibling.getName());
            if (writer.matches()
                    && (Host.name().equals(writer.group(2))
                            ? ProcessHandle.of(Long.parseLong(writer.group(1))).isEmpty()
                            : System.currentTimeMillis() - sibling.lastModified() > LONGEST_PAUSE.toMillis())) {
                var unused = sibling.delete();
            }
        }
    }
}
