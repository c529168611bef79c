package dev.weft.team;

import dev.weft.engine.ElementType;
import dev.weft.memory.SharedArray;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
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
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * Writes one parcel. Numbers, strings, handles, their arrays and lambdas of those take a short path; all else goes
 * through Java serialization, which is a hundred times slower.
 */
final class ParcelWriter {
    enum Tag {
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

    final List<Parcel.Captured> changeable = new ArrayList<>();
    final List<Parcel.Static> statics = new ArrayList<>();
    private final List<LambdaForm> forms = new ArrayList<>();
    private final Shipping shipping;
    private final ClusterNode cluster;
    private ByteBuffer out = ByteBuffer.allocate(1024);

    ParcelWriter(Shipping shipping, ClusterNode cluster) {
        this.shipping = shipping;
        this.cluster = cluster;
    }

    byte[] bytes() {
        return Arrays.copyOf(out.array(), out.position());
    }

    /** What the lambdas' static fields hold here, for the receiver to compare. A null ends the list. */
    void writeStatics() throws NotSerializableException {
        for (LambdaForm form : forms) {
            for (Field field : form.statics()) {
                StaticValue value = StaticValue.of(field, shipping);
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
        begin(Tag.LAMBDA, 8L + form.encoded.length).putInt(form.encoded.length).put(form.encoded);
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
        if (elements != null) {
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
        LambdaForm form = shipping.formOf(lambda);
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

    static @Nullable MemorySegment memoryOf(Object array) {
        return switch (array) {
            case double[] elements -> MemorySegment.ofArray(elements);
            case float[] elements -> MemorySegment.ofArray(elements);
            case long[] elements -> MemorySegment.ofArray(elements);
            case int[] elements -> MemorySegment.ofArray(elements);
            case byte[] elements -> MemorySegment.ofArray(elements);
            default -> null;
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
}
