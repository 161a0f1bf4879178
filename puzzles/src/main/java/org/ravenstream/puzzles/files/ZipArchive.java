package org.ravenstream.puzzles.files;

import com.google.common.base.Ascii;
import com.google.common.io.ByteStreams;
import com.google.common.math.LongMath;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.ravenstream.puzzles.InvalidInputException;

/** A ZIP file within limits that make it safe to read. Messages continue a sentence that starts with its name. */
public final class ZipArchive {
    /** A file may unpack to this many bytes, and so many more for each of its own. Deflate can reach 1032. */
    private static final long FREE_BYTES = 64L << 20;

    private static final int MAX_EXPANSION = 250;
    private static final Pattern OUTSIDE = Pattern.compile("^([/\\\\]|\\w:)|(^|[/\\\\])\\.\\.([/\\\\]|$)");

    private final Region file;
    private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();

    public ZipArchive(Path path) throws IOException {
        this(Region.of(path), ZipFile.builder().setPath(path));
    }

    ZipArchive(byte[] content) {
        this(Region.of(content), ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(content)));
    }

    private ZipArchive(Region file, ZipFile.Builder source) {
        this.file = file;
        long unpacked = 0;
        for (ZipArchiveEntry entry : list(source)) {
            check(entry);
            unpacked = LongMath.saturatedAdd(unpacked, entry.getSize());
            if (!entry.isDirectory() && entries.put(entry.getName(), entry) != null) {
                throw damaged();
            }
        }
        if (unpacked > FREE_BYTES + MAX_EXPANSION * file.size()) {
            throw new InvalidInputException("would unpack to " + unpacked + " bytes, over " + MAX_EXPANSION
                    + " times its size; if that is right, save it without compression");
        }
    }

    private static List<ZipArchiveEntry> list(ZipFile.Builder source) {
        try (ZipFile zip = source.get()) {
            return Collections.list(zip.getEntries());
        } catch (IOException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    private void check(ZipArchiveEntry entry) {
        if (OUTSIDE.matcher(entry.getName()).find()) {
            throw new InvalidInputException("has the entry '" + Ascii.truncate(entry.getName(), 100, "...")
                    + "', which points outside its folder; do not trust it");
        }
        if (entry.getGeneralPurposeBit().usesEncryption()
                || (entry.getMethod() != ZipEntry.STORED && entry.getMethod() != ZipEntry.DEFLATED)) {
            throw new InvalidInputException("is encrypted, or packed otherwise than by deflate; save it again plainly");
        }
        if (entry.getSize() < 0
                || entry.getDataOffset() < 0
                || entry.getCompressedSize() > file.size() - entry.getDataOffset()
                || (entry.getMethod() == ZipEntry.STORED && entry.getSize() != entry.getCompressedSize())) {
            throw damaged();
        }
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    public long size(String name) {
        return entry(name).getSize();
    }

    /** The CRC-32 that the archive declares for an entry. */
    public long checksum(String name) {
        return entry(name).getCrc();
    }

    /** An entry's bytes. Reading stops at the size that it declares, and then fails unless its checksum is right. */
    public InputStream open(String name) throws IOException {
        ZipArchiveEntry entry = entry(name);
        InputStream packed = packed(entry).stream();
        return new Verified(
                entry.getMethod() == ZipEntry.STORED ? packed : new InflaterInputStream(packed, new Inflater(true)),
                entry);
    }

    /** An entry for random access, once verified. A compressed one is unpacked into a temporary file. */
    Region region(String name) {
        ZipArchiveEntry entry = entry(name);
        try (InputStream in = open(name)) {
            if (entry.getMethod() == ZipEntry.STORED) {
                ByteStreams.exhaust(in);
                return packed(entry);
            }
            try (FileChannel spill = FileChannel.open(
                    Files.createTempFile("raven", ".entry"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE)) {
                in.transferTo(Channels.newOutputStream(spill));
                return Region.of(spill);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Region packed(ZipArchiveEntry entry) {
        return file.slice(entry.getDataOffset(), entry.getCompressedSize());
    }

    private ZipArchiveEntry entry(String name) {
        return Optional.ofNullable(entries.get(name)).orElseThrow(ZipArchive::damaged);
    }

    private static InvalidInputException damaged() {
        return new InvalidInputException("is truncated or damaged as a ZIP file; copy or save it again");
    }

    private static final class Verified extends CheckedInputStream {
        private final ZipArchiveEntry entry;
        private long count;

        Verified(InputStream in, ZipArchiveEntry entry) {
            super(in, new CRC32());
            this.entry = entry;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int wanted) throws IOException {
            int length;
            try {
                length = super.read(into, offset, wanted);
            } catch (ZipException | EOFException e) {
                throw damaged();
            }
            count += Math.max(0, length);
            // PyTorch can be told to write 0 in place of checksums.
            boolean isRight = count == entry.getSize()
                    && (entry.getCrc() == 0 || entry.getCrc() == getChecksum().getValue());
            if (count > entry.getSize() || (length < 0 && !isRight)) {
                throw damaged();
            }
            return length;
        }
    }
}
