package dev.weft.system.contract;

import dev.weft.RankBody;
import dev.weft.Weft;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;

/** Wrong programs for two ranks, each with a pattern for its error. As a program, it runs the one named. */
public enum Misuse {
    KINDS_DIFFER(false, "called (barrier|allreduce of 1 int by SUM), but rank . called", world -> {
        if (world.rank() == 0) {
            world.barrier();
        } else {
            world.allreduce(Span.of(new int[1]), Op.SUM);
        }
    }),
    COUNTS_DIFFER(
            false,
            "of [23] doubles by SUM, but rank . called allreduce of [23] doubles",
            world -> world.allreduce(Span.of(new double[2 + world.rank()]), Op.SUM)),
    TYPES_DIFFER(
            false,
            "but rank 0 called bcast of 2 ints with root 0",
            world -> world.bcast(world.rank() == 0 ? Span.of(new int[2]) : Span.of(new float[2]), 0)),
    LONG_REDUCTIONS_DIFFER(
            false,
            "by (SUM|MAX), but rank . called allreduce of 5000 doubles by (SUM|MAX)",
            world -> world.allreduce(Span.of(new double[5000]), world.rank() == 0 ? Op.SUM : Op.MAX)),
    BOTH_ARE_ROOT(
            false,
            "called bcast of 1 int with root ., but rank . never made the matching call. The first such call was at Misuse.java:\\d+",
            world -> world.bcast(Span.of(new int[1]), world.rank())),
    NEVER_RECEIVED(
            false,
            "rank 0 sent (3 ints|12 bytes) with tag 9 to rank 1, and the message was never received. The first such send was at Misuse.java:\\d+",
            world -> {
                if (world.rank() == 0) {
                    world.send(Span.of(new int[3]), 1, 9);
                }
            }),
    BUFFERED_AND_NEVER_RECEIVED(
            true,
            "3 ints with tag 9 to rank 1, and the message was never received. The first such send was at Misuse.java:\\d+",
            world -> {
                if (world.rank() == 0) {
                    world.bsend(Span.of(new int[3]), 1, 9);
                }
            }),
    WRONG_TYPE(false, "rank 0 sent (2 )?floats.* rank 1 .* ints", Misuse::floatsIntoInts),
    WRONG_TYPE_AT_ITS_RECEIVE(
            true,
            "rank 0 sent 2 floats with tag 0, but the receive on rank 1 has room for 2 ints",
            Misuse::floatsIntoInts),
    SEND_BUFFER_CHANGED(
            true,
            "element 1 of a buffer of 2 ints was changed while the request started at Misuse.java:\\d+",
            world -> {
                int[] data = new int[2];
                Request send = world.isend(Span.of(data), 1 - world.rank(), 0);
                data[1] = 5;
                world.recv(Span.of(new int[2]), 1 - world.rank(), 0);
                send.await();
            }),
    RECEIVE_BUFFER_CHANGED(true, "element 0 of a buffer of 1 int was changed", world -> {
        int[] into = new int[1];
        Request receive = world.irecv(Span.of(into), 1 - world.rank(), 0);
        into[0] = 5;
        world.send(Span.of(new int[1]), 1 - world.rank(), 0);
        receive.await();
    }),
    COLLECTIVE_BUFFER_CHANGED(true, "element 0 of a buffer of 1 int was changed", world -> {
        int[] data = new int[1];
        Request sum = world.iallreduce(Span.of(data), Op.SUM);
        data[0] = 5;
        sum.await();
    }),
    READY_SEND_TOO_SOON(true, "made a ready send with tag 4 before rank . had posted its receive", world -> {
        world.rsend(Span.of(new int[1]), 1 - world.rank(), 4);
        world.barrier();
        world.recv(Span.of(new int[1]), 1 - world.rank(), 4);
    }),
    NEEDS_BUFFERING(true, "a send to rank . with tag 0, which is not buffered under --check", world -> {
        world.send(Span.of(new int[1]), 1 - world.rank(), 0);
        world.recv(Span.of(new int[1]), 1 - world.rank(), 0);
    });

    private final boolean needsCheck;
    private final String error;

    @SuppressWarnings("ImmutableEnumChecker") // the lambdas capture nothing
    private final RankBody body;

    Misuse(boolean needsCheck, String error, RankBody body) {
        this.needsCheck = needsCheck;
        this.error = error;
        this.body = body;
    }

    private static void floatsIntoInts(Communicator world) {
        if (world.rank() == 0) {
            world.send(Span.of(new float[2]), 1, 0);
        } else {
            world.recv(Span.of(new int[2]), 0, 0);
        }
    }

    public boolean needsCheck() {
        return needsCheck;
    }

    public String error() {
        return error;
    }

    public RankBody body() {
        return body;
    }

    public static void main(String[] arguments) {
        Weft.spmd(valueOf(arguments[0]).body);
    }
}
