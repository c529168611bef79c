package dev.weft.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/** The texts in Weft's own jars. */
public final class Resources {
    private Resources() {}

    /** One beside a class, or by its whole path. */
    public static String text(Class<?> owner, String name) {
        try {
            return IOUtils.toString(requireNonNull(owner.getResource(name), name), UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
