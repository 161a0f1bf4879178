package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FilenameUtils;
import org.ravenstream.puzzles.AtomicFile;

/**
 * DJL's CUDA build of libtorch on this machine. DJL would fetch it itself, but only when no CPU build is on the class
 * path.
 *
 * @param platform DJL's name for the system and processor
 */
public record CudaBuild(Path directory, String platform) {
    public static final URI PUBLISHER = URI.create("https://publish.djl.ai/pytorch/");

    /** The only CUDA build that DJL has. */
    static final String FLAVOUR = "cu128";

    /** The oldest compute capability that it has kernels for, times ten. */
    private static final int OLDEST_CARD = 75;

    private static final int PATIENCE_MILLIS = 30_000;

    /** The build for this platform, in the place where DJL caches its own. */
    public static CudaBuild standard() {
        String system = Platform.isWindows() ? "win" : Platform.isMac() ? "osx" : "linux";
        String platform = system + (Platform.isIntel() ? "-x86_64" : "-aarch64");
        return new CudaBuild(
                DjlEngine.cache().resolve(String.join("-", Libtorch.VERSION, FLAVOUR, platform)), platform);
    }

    public static boolean runsOn(Gpu gpu) {
        return 10 * gpu.major() + gpu.minor() >= OLDEST_CARD;
    }

    /** The directory alone proves nothing: DJL also unpacks its own library there, for any CUDA build that it loads. */
    public boolean isInstalled() {
        return unpacked().has("torch");
    }

    UnpackedLibtorch unpacked() {
        return new UnpackedLibtorch(directory);
    }

    /** Downloads it. Its files appear only when they are all there, and a second try keeps the first's files. */
    public void install(URI publisher, Consumer<String> progress) throws IOException {
        URI release = URI.create(publisher.toString().replaceFirst("/?$", "/") + Libtorch.VERSION + "/");
        List<URI> files = index(release);
        if (files.isEmpty()) {
            throw new IOException(
                    release + " lists no CUDA build for " + platform + "; CUDA needs Linux or Windows on x86-64");
        }
        Path partial = Files.createDirectories(directory.resolveSibling(directory.getFileName() + ".partial"));
        for (URI file : files) {
            Path target = partial.resolve(FilenameUtils.getBaseName(file.getPath()));
            if (!Files.exists(target)) {
                progress.accept(target.getFileName() + " (" + (files.indexOf(file) + 1) + " of " + files.size() + ")");
                try (InputStream in = new GZIPInputStream(open(file))) {
                    AtomicFile.write(target, in::transferTo);
                }
            }
        }
        if (Files.exists(directory)) {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Files.move(partial, directory, StandardCopyOption.ATOMIC_MOVE);
    }

    private List<URI> index(URI release) throws IOException {
        try (InputStream in = open(release.resolve("files.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(FLAVOUR + "/" + platform + "/"))
                    .filter(line -> !UnpackedLibtorch.isNeedless(FilenameUtils.getName(line)))
                    .map(release::resolve)
                    .toList();
        }
    }

    private static InputStream open(URI address) throws IOException {
        URLConnection connection = address.toURL().openConnection();
        connection.setConnectTimeout(PATIENCE_MILLIS);
        connection.setReadTimeout(PATIENCE_MILLIS);
        return connection.getInputStream();
    }
}
