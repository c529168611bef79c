package dev.weft.message;

import dev.weft.engine.Collective;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The latest blocking collectives that passed their checks. The next call like one skips them, and the choice of algorithm. */
final class Repeats {
    private static final int PER_KIND = 4;

    record Repeat(
            Execution execution,
            @Nullable WordRounds words,
            Span scratch,
            Preference preference,
            long dataCount,
            long intoCount,
            int root,
            boolean changesData) {
        private boolean serves(Span data, Span into, int root, Op op, Preference preference) {
            Execution.Plan plan = execution.plan;
            return data.count == dataCount
                    && into.count == intoCount
                    && root == this.root
                    && op == plan.op()
                    && preference == this.preference
                    && (words == null || data.array != null)
                    && fits(data, plan)
                    && fits(into, plan);
        }

        private static boolean fits(Span span, Execution.Plan plan) {
            return span == Span.EMPTY
                    || (span.type == plan.type()
                            && !Loan.isNeededFor(span)
                            && (span.array != null || !plan.addsOnArrival()));
        }
    }

    private final @Nullable Repeat[] repeats = new Repeat[Collective.values().length * PER_KIND];

    @Nullable
    Repeat find(Collective kind, Span data, Span into, int root, Op op, Preference preference) {
        int at = kind.ordinal() * PER_KIND;
        Repeat repeat = repeats[at];
        while (repeat != null && !repeat.serves(data, into, root, op, preference)) {
            repeat = ++at % PER_KIND == 0 ? null : repeats[at];
        }
        return repeat;
    }

    void add(Repeat repeat) {
        int newest = repeat.execution.plan.kind().ordinal() * PER_KIND;
        System.arraycopy(repeats, newest, repeats, newest + 1, PER_KIND - 1);
        repeats[newest] = repeat;
    }

    void clear() {
        Arrays.fill(repeats, null);
    }
}
