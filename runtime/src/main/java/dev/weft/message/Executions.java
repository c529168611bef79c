package dev.weft.message;

import dev.weft.engine.ElementType;
import dev.weft.message.algorithm.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one communicator keeps from its collectives, so that a steady loop compiles nothing, and a blocking one allocates nothing. */
final class Executions {
    private static final int REMEMBERED = 32;
    private static final long KEPT_SCRATCH_BYTES = 64 << 20;

    private final Function<Execution.Plan, Execution> compile;
    private final List<Execution> recent = new ArrayList<>();
    private final @Nullable Span[] scratch = new Span[ElementType.values().length];

    Executions(Function<Execution.Plan, Execution> compile) {
        this.compile = compile;
    }

    Execution of(Execution.Plan plan) {
        for (Execution execution : recent) {
            if (isSame(execution.plan, plan)) {
                return execution;
            }
        }
        if (recent.size() == REMEMBERED) {
            recent.removeLast();
        }
        recent.addFirst(compile.apply(plan));
        return recent.getFirst();
    }

    void forget(Execution execution) {
        recent.remove(execution);
    }

    /** Spelled out, as a record's own equals would compare the arrays' identities. */
    private static boolean isSame(Execution.Plan a, Execution.Plan b) {
        Protocol protocol = a.choice().protocol();
        return a.kind() == b.kind()
                && a.type() == b.type()
                && a.op() == b.op()
                && a.slices() == b.slices()
                && a.addsOnArrival() == b.addsOnArrival()
                && a.shape().count() == b.shape().count()
                && a.shape().root() == b.shape().root()
                && a.choice().algorithm() == b.choice().algorithm()
                && (protocol == b.choice().protocol()
                        || protocol.equals(b.choice().protocol()))
                && Arrays.equals(a.shape().counts(), b.shape().counts())
                && Arrays.equals(a.shape().intoCounts(), b.shape().intoCounts());
    }

    Span scratch(ElementType type, long count) {
        Span kept = scratch[type.ordinal()];
        if (kept != null && kept.count >= count) {
            return kept;
        }
        Span fresh = Span.allocate(type, count);
        scratch[type.ordinal()] = isWorthKeeping(fresh) ? fresh : kept;
        return fresh;
    }

    static boolean isWorthKeeping(Span scratch) {
        return scratch.bytes() <= KEPT_SCRATCH_BYTES;
    }
}
