package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.weft.engine.ElementType;
import org.jspecify.annotations.Nullable;

/** Atomic operations on elements. They happen at the home, and end when every holder has seen them. */
public final class Atomics {
    /** Each yields the element's old bits, zero-extended. */
    public enum Operation {
        LOAD,
        STORE,
        ADD,
        COMPARE_AND_SET;

        private static final Operation[] ALL = values();
    }

    private final int self;
    private final int nodes;
    private final Outbox outbox;
    private final Acks acks;
    private final Changes changes;
    private final Calls calls;

    Atomics(int self, int nodes, Outbox outbox, Acks acks, Changes changes, Calls calls) {
        this.self = self;
        this.nodes = nodes;
        this.outbox = outbox;
        this.acks = acks;
        this.changes = changes;
        this.calls = calls;
    }

    /** Releases, and then runs the operation. */
    public void run(Region region, long offset, Operation operation, long operand, long expected, Calls.Answer then) {
        int home = region.home(region.pageOf(offset));
        // With two other holders, one could see the result and tell the other before the earlier writes reach it.
        changes.releaseFor(nodes > 3 ? Acks.NOBODY : home, () -> {
            if (home == self) {
                apply(region.isClosed() ? null : region, offset, operation, operand, expected, then);
                return;
            }
            long payload = outbox.add(home, Kind.ATOMIC, operation.ordinal(), region.spec.id(), offset, 24);
            Batch.setWord(payload, 0, operand);
            Batch.setWord(payload, 1, expected);
            Batch.setWord(payload, 2, calls.expect(then));
        });
    }

    void onAtomic(int from, @Nullable Region region, long offset, int operation, long payload) {
        Calls.Answer answer = calls.answerTo(from, (int) Batch.word(payload, 2));
        apply(region, offset, Operation.ALL[operation], Batch.word(payload, 0), Batch.word(payload, 1), answer);
    }

    private void apply(
            @Nullable Region region,
            long offset,
            Operation operation,
            long operand,
            long expected,
            Calls.Answer answer) {
        long old = region == null ? 0 : load(region, offset);
        if (region != null
                && operation != Operation.LOAD
                && (operation != Operation.COMPARE_AND_SET || old == expected)) {
            store(region, offset, operation == Operation.ADD ? add(region.spec.type(), old, operand) : operand);
            Page page = region.pages[region.pageOf(offset)];
            if (page != null) {
                changes.sendElement(page, offset);
            }
        }
        // Even a load waits: the value that it read may still be on its way to other holders.
        acks.afterUpdates(() -> answer.give(old, Calls.NO_BYTES));
    }

    private static long add(ElementType type, long a, long b) {
        return switch (type) {
            case DOUBLE -> Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b));
            case FLOAT -> Float.floatToRawIntBits(Float.intBitsToFloat((int) a) + Float.intBitsToFloat((int) b));
            default -> a + b;
        };
    }

    private static long load(Region region, long offset) {
        return switch (region.elementShift) {
            case 0 -> Byte.toUnsignedLong(MEMORY.get(JAVA_BYTE, region.base + offset));
            case 2 -> Integer.toUnsignedLong(MEMORY.get(JAVA_INT, region.base + offset));
            default -> MEMORY.get(JAVA_LONG, region.base + offset);
        };
    }

    private static void store(Region region, long offset, long bits) {
        switch (region.elementShift) {
            case 0 -> MEMORY.set(JAVA_BYTE, region.base + offset, (byte) bits);
            case 2 -> MEMORY.set(JAVA_INT, region.base + offset, (int) bits);
            default -> MEMORY.set(JAVA_LONG, region.base + offset, bits);
        }
    }
}
