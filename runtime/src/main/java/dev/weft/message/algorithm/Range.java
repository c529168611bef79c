package dev.weft.message.algorithm;

/** Elements of one of a collective's three buffers. */
public record Range(Store store, long from, long count) {
    public static final Range EMPTY = new Range(Store.SCRATCH, 0, 0);

    /** The caller's two spans, and room that the executor provides. */
    public enum Store {
        DATA,
        INTO,
        SCRATCH
    }

    static Range data(long from, long count) {
        return new Range(Store.DATA, from, count);
    }

    static Range into(long from, long count) {
        return new Range(Store.INTO, from, count);
    }

    static Range scratch(long from, long count) {
        return new Range(Store.SCRATCH, from, count);
    }

    public long end() {
        return from + count;
    }

    Range slice(long offset, long length) {
        return new Range(store, from + offset, length);
    }

    /** The same indices in scratch. With equal indices, the compiler vectorises a sum. */
    Range shadow() {
        return scratch(from, count);
    }

    boolean overlaps(Range other) {
        return store == other.store && Math.max(from, other.from) < Math.min(end(), other.end());
    }
}
