package dev.weft.team;

import dev.weft.memory.SharedArray;
import java.io.NotSerializableException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sends lambdas and values to other nodes, and holds a body to the rule that it changes nothing that was copied. */
final class Shipping {

    private static final String ADVICE =
            "Use a shared array, such as cluster.doubles(n), or a reduction, such as cluster.sum.";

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
    private final ParcelReader reader;
    private final Map<Class<?>, LambdaForm> formsByClass = new ConcurrentHashMap<>();

    Shipping(ClusterNode cluster) {
        this.cluster = cluster;
        reader = new ParcelReader(this, cluster);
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

    LambdaForm formOf(Object lambda) {
        LambdaForm known = formsByClass.get(lambda.getClass());
        return known != null ? known : formsByClass.computeIfAbsent(lambda.getClass(), _ -> LambdaForm.of(lambda));
    }

    Parcel pack(@Nullable Object value) {
        ParcelWriter writer = new ParcelWriter(this, cluster);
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
        ParcelWriter writer = new ParcelWriter(this, cluster);
        writer.write(value);
        return writer.bytes();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // the caller knows what was packed
    <T> T unpack(byte[] bytes) {
        return (T) Unchecked.get(() -> {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            Object value = reader.read(in);
            reader.requireSameStatics(in);
            return value;
        });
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
}
