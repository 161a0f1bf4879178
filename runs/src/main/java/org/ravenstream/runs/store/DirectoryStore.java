package org.ravenstream.runs.store;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.schemas.events.StoredFile;

/** A checkpoint store in a directory, which all hosts of a cluster must share. */
public final class DirectoryStore implements CheckpointStore {
    /** Tells a store that is not mounted from one that has lost a file. */
    private static final String MARKER = ".ravenstream-store";

    private final Path root;

    private DirectoryStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    /** Opens the store, creating it if need be. If it later vanishes, calls throw {@link UnavailableException}. */
    public static CheckpointStore open(Path root) throws IOException {
        Path marker = Files.createDirectories(root).resolve(MARKER);
        if (!Files.exists(marker)) {
            Files.write(marker, new byte[0]);
        }
        return new DirectoryStore(root);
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

    /** Files never change, so two stores on one file system can share them. */
    @Override
    public void adopt(StoredFile file, Path original) throws IOException {
        if (Files.size(original) != file.getSize()) {
            throw new IOException(original + " is corrupt");
        }
        Path link = resolve(file.getLocation());
        Files.createDirectories(link.getParent());
        try {
            Files.createLink(link, original.toRealPath());
            syncFoldersOf(link);
        } catch (FileSystemException | UnsupportedOperationException cannotLink) {
            CheckpointStore.super.adopt(file, original);
        }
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
        try {
            return Files.newInputStream(resolve(location));
        } catch (NoSuchFileException e) {
            throw new IOException(
                    root + " has no " + location + "; give the --store that this run was trained with", e);
        }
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
        Path file = resolve(location);
        Files.deleteIfExists(file);
        try {
            for (Path folder = requireNonNull(file.getParent());
                    !folder.equals(root);
                    folder = requireNonNull(folder.getParent())) {
                Files.deleteIfExists(folder);
            }
        } catch (DirectoryNotEmptyException stillInUse) {
            return;
        }
    }

    @Override
    public long freeBytes() throws IOException {
        return Files.getFileStore(root).getUsableSpace();
    }

    private Path resolve(String location) throws IOException {
        if (!Files.exists(root.resolve(MARKER))) {
            throw new UnavailableException("the checkpoint store " + root + " is gone; check that it is mounted");
        }
        Path file = root.resolve(location).normalize();
        if (!file.startsWith(root) || file.equals(root)) {
            throw new IOException("the location '" + location + "' lies outside the checkpoint store");
        }
        return file;
    }
}
