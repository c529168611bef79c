package dev.weft.team;

import java.io.NotSerializableException;
import java.lang.reflect.Field;
import java.util.zip.CRC32C;

/** A static field that a lambda uses, with a digest of its value on one node at one time. */
record StaticValue(Field field, long digest) {
    static StaticValue of(Field field, Shipping shipping) {
        Object value = Unchecked.get(() -> field.get(null));
        try {
            CRC32C digest = new CRC32C();
            digest.update(shipping.bytesOf(value));
            return new StaticValue(field, digest.getValue());
        } catch (NotSerializableException | IllegalStateException opaque) {
            return new StaticValue(field, value.getClass().getName().hashCode());
        }
    }

    boolean holdsHere(Shipping shipping) {
        return of(field, shipping).digest == digest;
    }

    /** Such as "the static field Model.steps (int)". */
    String describe() {
        return "the static field " + field.getDeclaringClass().getSimpleName() + "." + field.getName() + " ("
                + field.getType().getTypeName() + ")";
    }
}
