package dev.weft.team;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.ElementType;
import dev.weft.memory.SharedArray;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * Writes lambdas and values for other nodes, and reads them there. Numbers, strings, handles, their arrays and
 * lambdas of those take a short path; all else goes through Java serialization, which is a hundred times slower.
 */
final class Shipping {
    private enum Tag {
        NULL,
        INT,
        LONG,
        DOUBLE,
        FLOAT,
        BOOLEAN,
        STRING,
        HANDLE,
        THREAD_PRIVATE,
        LAMBDA,
        PRIMITIVES,
        OBJECTS,
        SERIALIZED
    }

    private static final String ADVICE =
            "Use a shared array, such as cluster.doubles(n), or a reduction, such as cluster.sum.";
    private static final Tag[] TAGS = Tag.values();
    private static final Handle.Kind[] HANDLE_KINDS = Handle.Kind.values();

    private static final Set<Class<?>> UNCHANGEABLE =
            Set.of(String.class, Integer.class, Long.class, Double.class, Float.class, Boolean.class, Cluster.class);
    /** Whether instances of a class are sure to travel, and hold nothing that a body could change. */
    private static final ClassValue<Boolean> PLAIN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return isUnchangeable(type)
                    || (type.isHidden()
                            && Arrays.stream(type.getDeclaredFields())
                                    .allMatch(field -> isUnchangeable(field.getType())));
        }
    };

    private final ClusterNode cluster;
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Map<Class<?>, LambdaForm> formsByClass = new ConcurrentHashMap<>();
    private final Map<ByteBuffer, LambdaForm> formsByBytes = new ConcurrentHashMap<>();

    Shipping(ClusterNode cluster) {
        this.cluster = cluster;
    }

    private static boolean isUnchangeable(Class<?> type) {
        return type.isPrimitive() || UNCHANGEABLE.contains(type) || SharedArray.class.isAssignableFrom(type);
    }

    /** Packs a value unless that can show no error, in which case it can wait until the value travels. */
    @Nullable
    Parcel packUnlessPlain(@Nullable Object value) {
        boolean plain = value == null
                || (PLAIN.get(value.getClass())
                        && (!value.getClass().isHidden()
                                || formOf(value).statics().isEmpty()));
        return plain ? null : pack(value);
    }

    private LambdaForm formOf(Object lambda) {
        LambdaForm known = formsByClass.get(lambda.getClass());
        return known != null ? known : formsByClass.computeIfAbsent(lambda.getClass(), _ -> LambdaForm.of(lambda));
    }

    Parcel pack(@Nullable Object value) {
        Writer writer = new Writer();
        try {
            writer.write(value);
            writer.writeStatics();
        } catch (NotSerializableException cause) {
            throw new CaptureException(
                    "a " + cause.getMessage() + " cannot travel to another node: make it implement Serializable");
        }
        return new Parcel(writer.bytes(), writer.changeable, writer.statics);
    }

    /** The value alone, for comparing. */
    byte[] bytesOf(@Nullable Object value) throws NotSerializableException {
        Writer writer = new Writer();
        writer.write(value);
        return writer.bytes();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // the caller knows what was packed
    <T> T unpack(byte[] bytes) {
        return (T) Unchecked.get(() -> {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            Object value = read(in);
            requireSameStatics(in);
            return value;
        });
    }

    private void requireSameStatics(ByteBuffer in) throws IOException, ReflectiveOperationException {
        for (Object owner = read(in); owner != null; owner = read(in)) {
            Field field =
                    Class.forName((String) owner, false, loader).getDeclaredField((String) requireNonNull(read(in)));
            field.setAccessible(true);
            StaticValue theirs = new StaticValue(field, (Long) requireNonNull(read(in)));
            in.get(); // the form's tag
            LambdaForm form = readForm(in);
            if (!theirs.holdsHere(this)) {
                throw new CaptureException(LambdaSource.describe(form) + " uses " + theirs.describe()
                        + ", which has another value on node "
                        + cluster.memory.self + " than where the lambda was made. Each node has its own static fields."
                        + " Set it in main before Weft.run, or copy it to a local variable that the lambda captures.");
            }
        }
    }

    /** A change would stay on one node, so it is an error on any number of them. */
    void requireUnchanged(@Nullable Parcel parcel) {
        if (parcel == null) {
            return;
        }
        for (Parcel.Static used : parcel.statics()) {
            if (!used.value().holdsHere(this)) {
                throw new CaptureException(LambdaSource.describe(used.form()) + " changes "
                        + used.value().describe()
                        + ". Each node has its own static fields, so the change would be lost. " + ADVICE);
            }
        }
        for (Parcel.Captured captured : parcel.changeable()) {
            if (!isUnchanged(parcel, captured)) {
                throw new CaptureException(
                        LambdaSource.describeCapture(captured.form(), captured.index(), captured.value())
                                + ", and changes it. Each node has its own copy of what a lambda captures, so the change would be lost. "
                                + ADVICE);
            }
        }
    }

    private boolean isUnchanged(Parcel parcel, Parcel.Captured captured) {
        try {
            byte[] now = bytesOf(captured.value());
            return Arrays.equals(now, 0, now.length, parcel.bytes(), captured.from(), captured.to());
        } catch (NotSerializableException gainedSomething) {
            return false;
        } catch (IllegalStateException holdsAClosedArray) {
            return true;
        }
    }

    private static MemorySegment memoryOf(Object array) {
        return switch (array) {
            case double[] elements -> MemorySegment.ofArray(elements);
            case float[] elements -> MemorySegment.ofArray(elements);
            case long[] elements -> MemorySegment.ofArray(elements);
            case int[] elements -> MemorySegment.ofArray(elements);
            case byte[] elements -> MemorySegment.ofArray(elements);
            default -> MemorySegment.NULL;
        };
    }

    /** An array of this class cannot hold itself. */
    private static boolean isPlainArray(Class<?> type) {
        Class<?> element = type.getComponentType();
        return element != null
                && (SharedArray.class.isAssignableFrom(element)
                        || element == Lock.class
                        || element == String.class
                        || (element.isArray() && (element.getComponentType().isPrimitive() || isPlainArray(element))));
    }

    private final class Writer {
        final List<Parcel.Captured> changeable = new ArrayList<>();
        final List<Parcel.Static> statics = new ArrayList<>();
        private final List<LambdaForm> forms = new ArrayList<>();
        private ByteBuffer out = ByteBuffer.allocate(1024);

        byte[] bytes() {
            return Arrays.copyOf(out.array(), out.position());
        }

        /** What the lambdas' static fields hold here, for the receiver to compare. A null ends the list. */
        void writeStatics() throws NotSerializableException {
            for (LambdaForm form : forms) {
                for (Field field : form.statics()) {
                    StaticValue value = StaticValue.of(field, Shipping.this);
                    statics.add(new Parcel.Static(form, value));
                    write(field.getDeclaringClass().getName());
                    write(field.getName());
                    write(value.digest());
                    writeForm(form);
                }
            }
            write(null);
        }

        private void writeForm(LambdaForm form) {
            begin(Tag.LAMBDA, 8L + form.encoded.length)
                    .putInt(form.encoded.length)
                    .put(form.encoded);
        }

        /** Returns whether the value is an array or an object that could be changed. */
        boolean write(@Nullable Object value) throws NotSerializableException {
            switch (value) {
                case null -> begin(Tag.NULL, 0);
                case Integer number -> begin(Tag.INT, 4).putInt(number);
                case Long number -> begin(Tag.LONG, 8).putLong(number);
                case Double number -> begin(Tag.DOUBLE, 8).putDouble(number);
                case Float number -> begin(Tag.FLOAT, 4).putFloat(number);
                case Boolean flag -> begin(Tag.BOOLEAN, 1).put((byte) (flag ? 1 : 0));
                case String text -> {
                    begin(Tag.STRING, 4 + 2L * text.length()).putInt(text.length());
                    text.chars().forEach(unit -> out.putChar((char) unit));
                }
                case ThreadPrivate<?> variable -> {
                    begin(Tag.THREAD_PRIVATE, 8).putLong(variable.id);
                    write(variable.initial);
                }
                default -> {
                    return writeObject(value);
                }
            }
            return false;
        }

        private boolean writeObject(Object value) throws NotSerializableException {
            if (LambdaForm.isTravellingLambda(value)) {
                writeLambda(value);
                return false;
            }
            Handle handle = Handle.of(value, cluster);
            if (handle != null) {
                begin(Tag.HANDLE, 17)
                        .put((byte) handle.kind().ordinal())
                        .putLong(handle.id())
                        .putLong(handle.secondId());
                return false;
            }
            MemorySegment elements = memoryOf(value);
            if (elements != MemorySegment.NULL) {
                ElementType type = ElementType.of(value.getClass().getComponentType());
                begin(Tag.PRIMITIVES, 5 + elements.byteSize())
                        .put((byte) type.ordinal())
                        .putInt(Array.getLength(value));
                MemorySegment.ofBuffer(out).copyFrom(elements);
                out.position(out.position() + (int) elements.byteSize());
            } else if (isPlainArray(value.getClass())) {
                Object[] array = (Object[]) value;
                begin(Tag.OBJECTS, 4).putInt(array.length);
                write(value.getClass().getName());
                for (Object element : array) {
                    write(element);
                }
            } else {
                byte[] bytes = serialize(value);
                begin(Tag.SERIALIZED, 4L + bytes.length).putInt(bytes.length).put(bytes);
            }
            return true;
        }

        private void writeLambda(Object lambda) {
            LambdaForm form = formOf(lambda);
            SerializedLambda parts = LambdaForm.open(lambda);
            forms.add(form);
            writeForm(form);
            out.putInt(parts.getCapturedArgCount());
            for (int index = 0; index < parts.getCapturedArgCount(); index++) {
                Object value = parts.getCapturedArg(index);
                int from = out.position();
                try {
                    if (write(value)) {
                        changeable.add(new Parcel.Captured(form, index, value, from, out.position()));
                    }
                } catch (NotSerializableException cause) {
                    throw new CaptureException(LambdaSource.describeCapture(form, index, value)
                            + ", which cannot travel to other nodes: " + cause.getMessage()
                            + " is not Serializable. Make it so, or create the value inside the lambda.");
                }
            }
        }

        private ByteBuffer begin(Tag tag, long bytes) {
            long needed = out.position() + 1 + bytes;
            if (needed > Integer.MAX_VALUE - 16) {
                throw new CaptureException("a lambda captures over 2 GiB. Put the data in a shared array.");
            }
            if (needed > out.capacity()) {
                out = ByteBuffer.allocate((int) Math.min(Integer.MAX_VALUE - 16, needed + out.capacity()))
                        .put(out.flip());
            }
            return out.put((byte) tag.ordinal());
        }
    }

    private @Nullable Object read(ByteBuffer in) throws IOException, ClassNotFoundException {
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
                MemorySegment elements = memoryOf(array);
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

    private byte[] serialize(Object value) throws NotSerializableException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object object) {
                return object instanceof ThreadPrivate<?> variable
                        ? new Handle.OfThreadPrivate(variable.id, variable.initial)
                        : Objects.requireNonNullElse(Handle.of(object, cluster), object);
            }
        }) {
            out.writeObject(value);
        } catch (NotSerializableException refused) {
            throw refused;
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return bytes.toByteArray();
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
