package dev.weft.common;

import dev.weft.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Reads users' files. One that cannot be used is a {@link BadInputException} that names it. */
public final class InputFile {
    /** Deflate cannot shrink anything further, so a compressed file holds at most this many times its length. */
    public static final int BEST_COMPRESSION = 1032;

    /** What {@link #text} gives for bytes that are not Unicode. They do no harm in a title or a comment. */
    public static final char UNREADABLE = '\uFFFD';

    /** Reads something from a file. */
    @FunctionalInterface
    public interface Reading<T> {
        T read() throws IOException;
    }

    private InputFile() {}

    /** Runs any file's reader, and turns whatever a missing or damaged file makes it throw into bad input. */
    public static <T> T read(Path file, Reading<T> reader) {
        String prefix = "cannot read " + file + ": ";
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new BadInputException(
                    prefix + (Files.exists(file) ? "it is not a file that you can read" : "there is no such file"));
        }
        try {
            return reader.read();
        } catch (BadInputException refused) {
            throw refused;
        } catch (NoSuchFileException cause) {
            throw new BadInputException(prefix + "there is no file " + cause.getFile(), cause);
        } catch (EOFException cause) {
            throw new BadInputException(prefix + "it is truncated", cause);
        } catch (IOException cause) {
            throw new BadInputException(prefix + cause.getMessage(), cause);
        } catch (RuntimeException cause) {
            throw new BadInputException(prefix + "it is truncated or damaged (" + cause + ")", cause);
        }
    }

    /** Text in UTF-8, or in the Unicode encoding that its byte order mark names, as XML has it. */
    public static String text(Path file, int mostMebibytes) {
        return read(file, () -> {
            try (InputStream in = Files.newInputStream(file)) {
                int limit = mostMebibytes << 20;
                // A pipe has no size to look at, so it is read up to the limit.
                byte[] bytes = in.readNBytes(Files.size(file) > limit ? 0 : limit);
                if (in.read() >= 0) {
                    throw new IOException("it is over the limit of " + mostMebibytes + " MiB");
                }
                String text = IOUtils.toString(
                        XmlStreamReader.builder().setByteArray(bytes).get());
                if (text.indexOf(0) >= 0) {
                    throw new IOException("it is not text; save it as plain text or CSV, in UTF-8");
                }
                return text;
            }
        });
    }

    /** Whether a file's name has one of these endings, in any letter case. */
    public static boolean endsIn(Path file, String... endings) {
        return Stream.of(endings).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
    }
}
