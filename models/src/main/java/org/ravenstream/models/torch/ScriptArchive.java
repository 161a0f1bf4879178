package org.ravenstream.models.torch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Wraps a script's source in the smallest archive that libtorch loads as a module. */
final class ScriptArchive {
    /** The pickle of an empty tuple. */
    private static final String NO_CONSTANTS = "\200\2).";

    /** The pickle of an instance of the class M whose only attribute is {@code training = True}. */
    private static final String INSTANCE = "\200\2c__torch__\nM\n)\201}(X\10\0\0\0training\210ub.";

    private ScriptArchive() {}

    static byte[] of(String source) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            add(zip, "version", "10\n");
            add(zip, "code/__torch__.py", source);
            add(zip, "constants.pkl", NO_CONSTANTS);
            add(zip, "data.pkl", INSTANCE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream zip, String name, String content) throws IOException {
        zip.putNextEntry(new ZipEntry("m/" + name));
        zip.write(content.getBytes(ISO_8859_1));
    }
}
