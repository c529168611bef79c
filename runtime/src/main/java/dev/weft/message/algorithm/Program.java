package dev.weft.message.algorithm;

import java.util.List;

/** A list of steps under a protocol: the instructions, and the transfers and scratch elements that they need. */
public record Program(List<Instruction> instructions, int slots, long scratch) {
    public static Program compile(List<Step> steps, Protocol protocol) {
        return new Compilation(protocol).of(steps, false);
    }

    /** For a sum whose receives can add as they go: where it is safe, such a receive replaces a receive and a combine. */
    public static Program compileAdding(List<Step> steps, Protocol protocol) {
        return new Compilation(protocol).of(steps, true);
    }
}
