package dev.weft.study.model.coherence;

import java.util.Locale;

/** What an action waits for. A cache or a memory transfer is a miss. */
public enum Transfer {
    INTERNAL,
    WAIT,
    CACHE,
    MEMORY;

    boolean isMiss() {
        return this == CACHE || this == MEMORY;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
