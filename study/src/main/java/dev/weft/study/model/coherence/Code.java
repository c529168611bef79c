package dev.weft.study.model.coherence;

import java.util.List;

/** One instruction of a small stack machine. An access finds its index on the stack, under the value that it writes. */
record Code(Kind kind, int operand, int line) {
    enum Kind {
        PUSH(1),
        GET(1),
        SET(-1),
        DROP(-1),
        SELF(1),
        NEXT(1),
        PROCESSORS(1),
        CALCULATE(-1),
        JUMP(0),
        JUMP_IF_FALSE(-1),
        /** These two jump with the value kept, or drop it. */
        AND(-1),
        OR(-1),
        ASSERT(-1),
        ENTER(-1),
        LEAVE(-1),
        BEGIN_SEND(0),
        END_RECEIVE(0),
        ARRIVE(0),
        DEPART(0),
        WAIT(0),
        LOAD(0),
        STORE(-2),
        SWAP(-1),
        ADD(-1);

        final int stackGrowth;

        Kind(int stackGrowth) {
            this.stackGrowth = stackGrowth;
        }

        boolean takesTime() {
            return compareTo(WAIT) >= 0;
        }

        boolean jumps() {
            return this == JUMP || this == JUMP_IF_FALSE || this == AND || this == OR;
        }
    }

    /** A CALCULATE's operand is an index here. */
    static final List<String> OPERATORS = List.of("==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%");

    int calculate(int left, int right) {
        return switch (OPERATORS.get(operand)) {
            case "==" -> left == right ? 1 : 0;
            case "!=" -> left != right ? 1 : 0;
            case "<" -> left < right ? 1 : 0;
            case "<=" -> left <= right ? 1 : 0;
            case ">" -> left > right ? 1 : 0;
            case ">=" -> left >= right ? 1 : 0;
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> Math.floorDiv(left, right);
            default -> Math.floorMod(left, right);
        };
    }
}
