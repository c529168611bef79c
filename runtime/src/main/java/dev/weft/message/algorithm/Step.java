package dev.weft.message.algorithm;

/** One step of one rank's part in a collective. */
public sealed interface Step {
    /** The rank on the missing side of a one-way exchange. */
    int NOBODY = -1;

    /** Sends one range while receiving another. Under an ordered protocol, a rank that leads sends first. */
    record Exchange(int to, Range sent, int from, Range received, boolean leads) implements Step {}

    /** Reduces one range into another. If {@code from} is the right operand, it may be overwritten. */
    record Combine(Range from, Range into, boolean fromIsLeft) implements Step {}

    record Copy(Range from, Range into) implements Step {}
}
