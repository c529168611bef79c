package dev.weft.study.trace;

import static dev.weft.engine.Native.MEMORY;

import dev.weft.trace.EventKind;

/** Where a thread's time goes. */
public enum Activity {
    COMPUTING("computing", "#009e73"),
    SERIAL("serial part", "#8fd3bd"),
    MESSAGES("messages", "#0072b2"),
    COLLECTIVES("collectives", "#56b4e9"),
    BARRIERS("barriers", "#e69f00"),
    LOCKS("locks", "#d55e00"),
    MEMORY("misses and flushes", "#cc79a7"),
    WAITING("other waits", "#8c6d31"),
    IDLE("idle", "#c9ced6");

    private final String label;
    final String colour;

    Activity(String label, String colour) {
        this.label = label;
        this.colour = colour;
    }

    /** Of a slice's own time, that is, outside the slices in it. What encloses it does {@code outer}. */
    static Activity of(EventKind kind, Activity outer, boolean hasRegions) {
        return switch (kind) {
            case REGION, TASK -> COMPUTING;
            case BODY -> hasRegions ? SERIAL : COMPUTING;
            case PHASE, FAILURE, CHANGE -> outer;
            case BARRIER -> outer == IDLE ? IDLE : BARRIERS;
            case LOCK -> LOCKS;
            case MISS, FLUSH -> MEMORY;
            case IDLE -> IDLE;
            // These also make up barriers, misses and the like.
            case SEND, RECEIVE -> outer.isWork() ? MESSAGES : outer;
            case COLLECTIVE -> outer.isWork() ? COLLECTIVES : outer;
            case WAIT -> outer.isWork() ? WAITING : outer;
        };
    }

    boolean isWork() {
        return this == COMPUTING || this == SERIAL;
    }

    @Override
    public String toString() {
        return label;
    }
}
