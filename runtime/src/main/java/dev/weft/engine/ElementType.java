package dev.weft.engine;

/** The eight primitive types. */
public enum ElementType {
    BYTE(byte.class, 0),
    SHORT(short.class, 1),
    CHAR(char.class, 1),
    INT(int.class, 2),
    LONG(long.class, 3),
    FLOAT(float.class, 2),
    DOUBLE(double.class, 3),
    BOOLEAN(boolean.class, 0);

    private static final ElementType[] ALL = values();
    private final Class<?> carrier;
    private final int shift;

    ElementType(Class<?> carrier, int shift) {
        this.carrier = carrier;
        this.shift = shift;
    }

    public static ElementType at(int ordinal) {
        return ALL[ordinal];
    }

    public static ElementType of(Class<?> carrier) {
        for (ElementType type : ALL) {
            if (type.carrier == carrier) {
                return type;
            }
        }
        throw new IllegalArgumentException(carrier.getSimpleName() + " is not a primitive type");
    }

    public Class<?> carrier() {
        return carrier;
    }

    /** The base-2 logarithm of an element's size in bytes. */
    public int shift() {
        return shift;
    }

    @Override
    public String toString() {
        return carrier.getName();
    }
}
