package dev.weft.message;

import dev.weft.engine.Collective;
import dev.weft.engine.ElementType;
import dev.weft.engine.Reduction;

/** What ranks must agree on in a collective, in one word: kind 6, type 3, operation 4, root 19, count 32 bits. */
final class Signature {
    static final String ADVICE =
            " Every rank must call the same collectives, in the same order, with matching arguments.";

    // A collective's signature is positive, and that of a program's own message is zero or one of these.
    static final long READY_SEND = -1;
    static final long AUDIT = -2;

    private Signature() {}

    static long of(Collective kind, ElementType type, Op op, int root, long count) {
        long operation =
                op == Op.MINLOC ? 13 : op == Op.MAXLOC ? 14 : op.reduction == null ? 15 : op.reduction.ordinal();
        return (kind.ordinal() + 1L) << 58
                | (long) type.ordinal() << 55
                | operation << 51
                | (root & 0x7ffffL) << 32
                | (count & 0xffffffffL);
    }

    static String describe(long signature) {
        int number = (int) (signature >>> 58);
        if (number < 1 || number > Collective.values().length) {
            return "another collective";
        }
        Collective kind = Collective.values()[number - 1];
        if (kind == Collective.BARRIER) {
            return "barrier";
        }
        int operation = (int) (signature >>> 51) & 15;
        ElementType type = ElementType.at((int) (signature >>> 55) & 7);
        String text = kind + " of "
                + (kind.hasEvenBlocks()
                        ? Endpoint.describe((signature & 0xffffffffL) << type.shift(), type)
                        : type + "s");
        if (kind.reduces()) {
            text += " by "
                    + switch (operation) {
                        case 13 -> "MINLOC";
                        case 14 -> "MAXLOC";
                        case 15 -> "an operation of its own";
                        default -> Reduction.values()[operation].name();
                    };
        }
        return kind.hasRoot() ? text + " with root " + (signature >>> 32 & 0x7ffff) : text;
    }
}
