package dev.weft.engine;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * A word on which threads sleep until another thread or process rings. It counts rings; odd means someone may sleep.
 *
 * <p>A ringer issues no fence, so it can miss a sleeper that arms in the same instant. The sleeper therefore looks
 * for work for a moment after arming, and never sleeps without a time limit.
 */
public final class Bell {
    private static final VarHandle INT = JAVA_INT.varHandle();

    @SuppressWarnings("UnusedVariable") // keeps an automatic arena's memory alive
    private final MemorySegment word;

    private final long address;

    public Bell(MemorySegment word) {
        this.word = word;
        this.address = word.address();
    }

    /** A bell for the threads of one process. */
    public Bell() {
        this(Arena.ofAuto().allocate(64, 64));
    }

    /** Announces a sleep, and returns the ticket for it. */
    public int arm() {
        return (int) INT.getAndBitwiseOr(MEMORY, address, 1) | 1;
    }

    /** Returns at once if the bell rang since the ticket was taken. */
    public void sleep(int ticket, long nanos) {
        Kernel.sleepOn(address, ticket, nanos);
    }

    public void ring() {
        int state = (int) INT.getAcquire(MEMORY, address);
        if ((state & 1) != 0 && INT.compareAndSet(MEMORY, address, state, state + 1)) {
            Kernel.wakeAll(address);
        }
    }
}
