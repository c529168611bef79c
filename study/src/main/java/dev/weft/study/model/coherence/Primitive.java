package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import dev.weft.common.Resources;
import java.util.List;
import java.util.stream.Stream;

/** A send and a receive, or a barrier, compiled into the endless loop that every processor runs. */
public final class Primitive {
    public static final List<String> BUILT_IN = List.of("SR1", "SR2", "ring", "central", "dissemination");

    /** Each element has its own cache line, unless another variable is declared with this one. */
    record Variable(String name, String group, int length, int firstCell, int firstLine) {}

    final List<Variable> variables;
    final int[] initialMemory;
    final List<Code> code;
    final int registers;
    final int stackDepth;
    private final String name;
    private final long[] live;

    Primitive(String name, List<Variable> variables, int[] initialMemory, List<Code> code, int registers) {
        this.name = name;
        this.variables = variables;
        this.initialMemory = initialMemory;
        this.code = code;
        this.registers = registers;
        int depth = 0;
        int deepest = 0;
        for (Code each : code) {
            depth += each.kind().stackGrowth;
            deepest = Math.max(deepest, depth);
        }
        stackDepth = deepest;
        live = liveRegisters(code);
    }

    /** A built-in primitive or a file. */
    public static Primitive find(String name) {
        return new Parser(Source.find(name, BUILT_IN, ".prim")).parse();
    }

    public static Primitive parse(String name, String text) {
        return new Parser(Source.of(name, text)).parse();
    }

    /** The text of a built-in primitive or cache table, to start one's own from. */
    public static String text(String name) {
        return Stream.concat(BUILT_IN.stream(), CacheTable.BUILT_IN.stream())
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(known -> Resources.text(Source.class, known + (BUILT_IN.contains(known) ? ".prim" : ".table")))
                .orElseThrow(() ->
                        new BadInputException("'" + name + "' is none of " + BUILT_IN + " and " + CacheTable.BUILT_IN));
    }

    public String name() {
        return name;
    }

    public boolean isBarrier() {
        return uses(Code.Kind.ARRIVE);
    }

    boolean uses(Code.Kind kind) {
        return code.stream().anyMatch(each -> each.kind() == kind);
    }

    int lines() {
        return variables.stream()
                .mapToInt(variable -> variable.firstLine + variable.length)
                .max()
                .orElse(0);
    }

    /** Whether a register's value can still be read. States that differ only in other registers are one state. */
    boolean isLive(int register, int at) {
        return (live[at] >> register & 1) != 0;
    }

    private static long[] liveRegisters(List<Code> code) {
        long[] live = new long[code.size() + 1];
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int at = code.size() - 1; at >= 0; at--) {
                Code each = code.get(at);
                long after = (each.kind() == Code.Kind.JUMP ? 0 : live[at + 1])
                        | (each.kind().jumps() ? live[each.operand()] : 0);
                long before = switch (each.kind()) {
                    case GET -> after | 1L << each.operand();
                    case SET -> after & ~(1L << each.operand());
                    default -> after;
                };
                changed |= before != live[at];
                live[at] = before;
            }
        }
        return live;
    }
}
