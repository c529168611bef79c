package dev.weft.message;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.Reduction;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * A blocking barrier, or an allreduce of one double or long, without the bookkeeping of buffers. It sends what an
 * {@link Execution} of the same steps would, so ranks may use either.
 */
final class WordRounds implements Awaited {
    private enum Use {
        REPLACE,
        LEFT,
        RIGHT
    }

    private record Round(int to, int from, Use use) {}

    private final Context context;
    private final Execution.Plan plan;
    private final Reduction reduction;
    private final Round[] rounds;
    private final long[] outgoing = new long[1];
    private final long[] incoming = new long[1];
    private final Transfer send;
    private final Transfer receive;

    WordRounds(Context context, Execution.Plan plan, boolean spins) {
        this.context = context;
        this.plan = plan;
        reduction = requireNonNull(plan.op().reduction);
        List<Round> list = new ArrayList<>();
        for (Step step : plan.choice().algorithm().steps(plan.kind(), plan.shape())) {
            if (step instanceof Step.Exchange exchange) {
                list.add(new Round(exchange.to(), exchange.from(), Use.REPLACE));
            } else {
                Round last = list.removeLast();
                list.add(new Round(last.to, last.from, ((Step.Combine) step).fromIsLeft() ? Use.LEFT : Use.RIGHT));
            }
        }
        rounds = list.toArray(new Round[0]);
        send = over(outgoing);
        receive = over(incoming);
        receive.awaitedAtOnce = spins;
    }

    static boolean serves(Execution.Plan plan, Span data) {
        return plan.kind() == Collective.BARRIER
                || (plan.choice().algorithm() == Algorithm.EXCHSUM
                        && plan.op().reduction != null
                        && data.count == 1
                        && (data.array instanceof double[] || data.array instanceof long[]));
    }

    private Transfer over(long[] word) {
        Transfer transfer =
                Span.of(word).describe(new Transfer(), 0, plan.shape().count());
        transfer.type = plan.type();
        transfer.signature = plan.signature();
        return transfer;
    }

    void run(Span data, int tag, Waiter waiter) {
        int at = (int) data.from;
        if (data.array instanceof double[] doubles) {
            outgoing[0] = Double.doubleToRawLongBits(doubles[at]);
            run(tag, waiter);
            doubles[at] = Double.longBitsToDouble(outgoing[0]);
        } else if (data.array instanceof long[] longs) {
            outgoing[0] = longs[at];
            run(tag, waiter);
            longs[at] = outgoing[0];
        } else {
            run(tag, waiter);
        }
    }

    private void run(int tag, Waiter waiter) {
        for (Round round : rounds) {
            if (round.from == Step.NOBODY) {
                context.start(send.to(round.to, tag, SendMode.STANDARD));
            } else if (round.to == Step.NOBODY) {
                context.start(receive.from(round.from, tag));
            } else {
                context.start(send.to(round.to, tag, SendMode.STANDARD), receive.from(round.from, tag));
            }
            if (!isDone()) {
                waiter.await(this);
            }
            if (round.from != Step.NOBODY) {
                Execution.requireMatch(receive, context);
                outgoing[0] = round.use == Use.REPLACE
                        ? incoming[0]
                        : round.use == Use.LEFT ? combine(incoming[0], outgoing[0]) : combine(outgoing[0], incoming[0]);
            }
        }
    }

    private long combine(long left, long right) {
        return send.type == ElementType.LONG
                ? Kernels.apply(reduction, left, right)
                : Double.doubleToRawLongBits(
                        Kernels.applyReal(reduction, Double.longBitsToDouble(left), Double.longBitsToDouble(right)));
    }

    @Override
    public boolean isDone() {
        return receive.isDone() && send.isDone();
    }

    @Override
    public String describe() {
        return "rank " + (receive.isDone() ? send : receive).peer + " in " + Signature.describe(send.signature);
    }
}
