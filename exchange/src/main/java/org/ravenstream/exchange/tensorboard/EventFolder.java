package org.ravenstream.exchange.tensorboard;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds event files, which TensorBoard knows by their names. */
public final class EventFolder {
    private static final int MAX_DEPTH = 8;

    private EventFolder() {}

    /** Copies that are under way, and a Mac's metadata, are hidden files. */
    public static boolean isEventFile(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains("tfevents")
                && !name.startsWith(".")
                && !name.matches(".*\\.(profile-empty|sagemaker-uploaded|csv|jsonl?)");
    }

    /** Those in a folder and below it, by path. Each folder that has some is a run of its own. */
    public static List<Path> filesBelow(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && isEventFile(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            /** Checkpoints come and go beside a training's logs, and links may loop. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return file.equals(folder) ? super.visitFileFailed(file, failure) : FileVisitResult.CONTINUE;
            }
        });
        return files.stream().sorted().toList();
    }
}
