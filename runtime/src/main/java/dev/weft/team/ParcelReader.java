package dev.weft.team;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.ElementType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ParcelWriter} wrote. Thread-safe. */
final class ParcelReader {
    private static final ParcelWriter.Tag[] TAGS = ParcelWriter.Tag.values();
    private static final Handle.Kind[] HANDLE_KINDS = Handle.Kind.values();

    private final Shipping shipping;
    private final ClusterNode cluster;
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Map<ByteBuffer, LambdaForm> formsByBytes = new ConcurrentHashMap<>();

    ParcelReader(Shipping shipping, ClusterNode cluster) {
        this.shipping = shipping;
        this.cluster = cluster;
    }

    void requireSameStatics(ByteBuffer in) throws IOException, ReflectiveOperationException {
        for (Object owner = read(in); owner != null; owner = read(in)) {
            Field field =
                    Class.forName((String) owner, false, loader).getDeclaredField((String) requireNonNull(read(in)));
            field.setAccessible(true);
            StaticValue theirs = new StaticValue(field, (Long) requireNonNull(read(in)));
            in.get(); // the form's tag
            LambdaForm form = readForm(in);
            if (!theirs.holdsHere(shipping)) {
                throw new CaptureException(LambdaSource.describe(form) + " uses " + theirs.describe()
                        + ", which has another value on node "
                        + cluster.memory.self + " than where the lambda was made. Each node has its own static fields."
                        + " Set it in main before Weft.run, or copy it to a local variable that the lambda captures.");
            }
        }
    }

    @Nullable
    Object read(ByteBuffer in) throws IOException, ClassNotFoundException {
        return switch (TAGS[in.get()]) {
            case NULL -> null;
            case INT -> in.getInt();
            case LONG -> in.getLong();
            case DOUBLE -> in.getDouble();
            case FLOAT -> in.getFloat();
            case BOOLEAN -> in.get() != 0;
            case STRING -> take(in, 2 * in.getInt()).asCharBuffer().toString();
            case HANDLE -> new Handle(HANDLE_KINDS[in.get()], in.getLong(), in.getLong()).resolve(cluster);
            case THREAD_PRIVATE ->
                new ThreadPrivate<>(cluster, in.getLong(), (Computation<?>) requireNonNull(read(in)));
            case LAMBDA -> readForm(in).instantiate(readAll(in, new Object[in.getInt()]));
            case PRIMITIVES -> {
                Object array = Array.newInstance(ElementType.at(in.get()).carrier(), in.getInt());
                MemorySegment elements = requireNonNull(ParcelWriter.memoryOf(array));
                elements.copyFrom(MemorySegment.ofBuffer(take(in, (int) elements.byteSize())));
                yield array;
            }
            case OBJECTS -> {
                int length = in.getInt();
                Class<?> type = Class.forName((String) requireNonNull(read(in)), false, loader);
                yield readAll(in, (Object[]) Array.newInstance(type.getComponentType(), length));
            }
            case SERIALIZED -> deserialize(take(in, in.getInt()));
        };
    }

    private LambdaForm readForm(ByteBuffer in) {
        ByteBuffer encoded = take(in, in.getInt());
        LambdaForm form = formsByBytes.get(encoded);
        if (form == null) {
            form = LambdaForm.decode(MemorySegment.ofBuffer(encoded).toArray(JAVA_BYTE), loader);
            formsByBytes.put(ByteBuffer.wrap(form.encoded), form);
        }
        return form;
    }

    private @Nullable Object[] readAll(ByteBuffer in, @Nullable Object[] values)
            throws IOException, ClassNotFoundException {
        for (int i = 0; i < values.length; i++) {
            values[i] = read(in);
        }
        return values;
    }

    private static ByteBuffer take(ByteBuffer in, int bytes) {
        ByteBuffer part = in.slice(in.position(), bytes);
        in.position(in.position() + bytes);
        return part;
    }

    /** The bytes come from this job's own nodes, which run the same program. */
    private Object deserialize(ByteBuffer bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in =
                new ObjectInputStream(new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.remaining())) {
                    {
                        enableResolveObject(true);
                    }

                    @Override
                    protected Object resolveObject(Object object) {
                        return switch (object) {
                            case Handle handle -> handle.resolve(cluster);
                            case Handle.OfThreadPrivate variable ->
                                new ThreadPrivate<>(cluster, variable.id(), variable.initial());
                            default -> object;
                        };
                    }
                }) {
            return in.readObject();
        }
    }
}
