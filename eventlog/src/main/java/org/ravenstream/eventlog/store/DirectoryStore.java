package org.ravenstream.eventlog.store;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.schemas.events.StoredFile;

/** A checkpoint store in a directory, which all hosts of a cluster must share. */
public final class DirectoryStore implements CheckpointStore {
    private final Path root;

    public DirectoryStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public StoredFile put(String location, AtomicFile.Content content) throws IOException {
        Path file = resolve(location);
        Files.createDirectories(file.getParent());
        AtomicReference<String> digest = new AtomicReference<>();
        AtomicFile.write(file, out -> {
            HashingOutputStream hashing = new HashingOutputStream(Hashing.sha256(), out);
            content.writeTo(hashing);
            digest.set(hashing.hash().toString());
        });
        syncFoldersOf(file);
        return new StoredFile(location, digest.get(), Files.size(file));
    }

    /** A new name is durable only once its folder is synced. Windows has no such call, and needs none. */
    private void syncFoldersOf(Path file) throws IOException {
        if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            for (Path folder = file.getParent();
                    folder != null && folder.startsWith(root);
                    folder = folder.getParent()) {
                try (FileChannel channel = FileChannel.open(folder)) {
                    channel.force(true);
                }
            }
        }
    }

    @Override
    public InputStream open(String location) throws IOException {
        return Files.newInputStream(resolve(location));
    }

    @Override
    public List<String> list(String folder) throws IOException {
        if (!Files.isDirectory(resolve(folder))) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(resolve(folder))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .toList();
        }
    }

    @Override
    public void delete(String location) throws IOException {
        Files.deleteIfExists(resolve(location));
    }

    @Override
    public long freeBytes() throws IOException {
        return Files.getFileStore(Files.createDirectories(root)).getUsableSpace();
    }

    private Path resolve(String location) throws IOException {
        Path file = root.resolve(location).normalize();
        if (!file.startsWith(root) || file.equals(root)) {
            throw new IOException("the location '" + location + "' lies outside the checkpoint store");
        }
        return file;
    }
}
