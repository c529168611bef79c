package dev.weft.message;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Objects as bytes, by Java serialization behind a filter. */
final class ObjectCodec {
    private static final int DEEPEST = 1000;
    private static final List<String> PLAIN_PACKAGES = List.of(
            "java.lang",
            "java.math",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.concurrent.locks");

    /** Admits the program's own classes, and of the JDK's only values, collections and times. */
    static final ObjectInputFilter DEFAULT_FILTER = info -> {
        Class<?> type = info.serialClass();
        boolean fromJdk = type != null
                && (type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader());
        return info.depth() > DEEPEST
                        || (fromJdk
                                && !PLAIN_PACKAGES.contains(requireNonNull(type).getPackageName()))
                ? ObjectInputFilter.Status.REJECTED
                : ObjectInputFilter.Status.UNDECIDED;
    };

    private ObjectCodec() {}

    static byte[] encode(@Nullable Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (NotSerializableException cause) {
            throw new IllegalArgumentException(
                    "cannot send a " + cause.getMessage() + ": make it implement Serializable", cause);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return bytes.toByteArray();
    }

    static <T> T decode(byte[] bytes, int from, int length, Class<T> type, ObjectInputFilter filter) {
        AtomicReference<String> refused = new AtomicReference<>("");
        try (ObjectInputStream in = new ProgramInput(new ByteArrayInputStream(bytes, from, length))) {
            ObjectInputFilter merged = ObjectInputFilter.merge(filter, in.getObjectInputFilter());
            in.setObjectInputFilter(info -> {
                ObjectInputFilter.Status verdict = merged.checkInput(info);
                if (verdict == ObjectInputFilter.Status.REJECTED) {
                    refused.set(": the filter refused " + info.serialClass() + " at depth " + info.depth()
                            + ". Communicator.with(ObjectInputFilter) sets another filter.");
                }
                return verdict;
            });
            Object value = in.readObject();
            if (value != null && !type.isInstance(value)) {
                throw new MessageException(
                        "received a " + value.getClass().getName() + " where a " + type.getName() + " was expected");
            }
            return type.cast(value);
        } catch (IOException | ClassNotFoundException cause) {
            throw new MessageException("cannot read the message as a " + type.getName() + refused.get(), cause);
        }
    }

    static <T> List<T> decodeAll(byte[] bytes, int[] lengths, Class<T> type, ObjectInputFilter filter) {
        List<T> values = new ArrayList<>();
        int from = 0;
        for (int length : lengths) {
            values.add(decode(bytes, from, length, type, filter));
            from += length;
        }
        return values;
    }

    /** Under mpiexec the program has a class loader of its own, which the stream would not find by itself. */
    private static final class ProgramInput extends ObjectInputStream {
        ProgramInput(InputStream bytes) throws IOException {
            super(bytes);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        description.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException primitiveOrElsewhere) {
                return super.resolveClass(description);
            }
        }
    }
}
