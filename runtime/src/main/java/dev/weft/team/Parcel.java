package dev.weft.team;

import java.util.List;

/** A value written for another node, with what is needed to tell later whether a body changed what it must not. */
record Parcel(byte[] bytes, List<Captured> changeable, List<Static> statics) {
    /** A captured array or object, and where its bytes are in the parcel. */
    record Captured(LambdaForm form, int index, Object value, int from, int to) {}

    record Static(LambdaForm form, StaticValue value) {}

    boolean needsWatching() {
        return !changeable.isEmpty() || !statics.isEmpty();
    }
}
