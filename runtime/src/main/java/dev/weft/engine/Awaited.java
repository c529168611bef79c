package dev.weft.engine;

import java.util.function.BooleanSupplier;

/** Something that a thread can wait for. */
@FunctionalInterface
public interface Awaited {
    boolean isDone();

    static Awaited of(BooleanSupplier done, String description) {
        return new Awaited() {
            @Override
            public boolean isDone() {
                return done.getAsBoolean();
            }

            @Override
            public String describe() {
                return description;
            }
        };
    }

    /** Whether it has a time limit, so that waiting for it is no deadlock. */
    default boolean endsByItself() {
        return false;
    }

    /** Completes "is waiting for ...". */
    default String describe() {
        return "another thread";
    }
}
