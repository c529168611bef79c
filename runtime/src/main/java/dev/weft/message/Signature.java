package dev.weft.message;

import dev.weft.engine.Collective;
import dev.weft.engine.ElementType;
import dev.weft.engine.Reduction;

/** What ranks must agree on in a collective, in one word: kind 5, type 3, operation 4, root 20, count 32 bits. */
final class Signature {
    private Signature() {}

    static long of(Collective kind, ElementType type, Op op, int root, long count) {
        long operation = op.reduction == null ? 15 : op.reduction.ordinal();
        return (long) kind.ordinal() << 59
                | (long) type.ordinal() << 56
                | operation << 52
                | (root & 0xfffffL) << 32
                | (count & 0xffffffffL);
    }

    static String describe(long signature) {
        Collective kind = Collective.values()[(int) (signature >>> 59)];
        if (kind == Collective.BARRIER) {
            return "barrier";
        }
        int operation = (int) (signature >>> 52) & 15;
        String count = kind.hasEvenBlocks() ? (signature & 0xffffffffL) + " " : "";
        String text = kind + " of " + count + ElementType.at((int) (signature >>> 56) & 7) + "s";
        if (kind.reduces()) {
            text += " by " + (operation == 15 ? "an operation of its own" : Reduction.values()[operation].name());
        }
        return kind.hasRoot() ? text + " with root " + (signature >>> 32 & 0xfffff) : text;
    }
}
