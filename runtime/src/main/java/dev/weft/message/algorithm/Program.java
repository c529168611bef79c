package dev.weft.message.algorithm;

import java.util.List;

/** A list of steps under a protocol: the instructions, and the transfers and scratch elements that they need. */
public record Program(List<Instruction> instructions, int slots, long scratch) {
    public static Program compile(List<Step> steps, Protocol protocol) {
        return new Compilation(protocol).of(steps);
    }
}
