package dev.weft.system.contract;

import static dev.weft.system.contract.Contract.LARGE;
import static dev.weft.system.contract.Contract.next;
import static dev.weft.system.contract.Contract.previous;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.message.Communicator;
import dev.weft.message.MessageException;
import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

final class BadInputCases {
    private static final Span THREE = Span.of(new int[3]);

    private BadInputCases() {}

    private static void refused(Runnable call, String message) {
        assertThatThrownBy(call::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    static void badRanksAndTagsAreNamed(Communicator ranks) {
        refused(() -> ranks.send(THREE, 3, 0), "destination 3 is no rank of this communicator, which has ranks 0 to 2");
        refused(() -> ranks.isend(THREE, Communicator.ANY_SOURCE, 0), "destination -1");
        refused(() -> ranks.recv(THREE, -7, 0), "source -7");
        refused(() -> ranks.recvInit(THREE, 4, 0), "source 4");
        refused(() -> ranks.send(THREE, 0, Communicator.ANY_TAG), "tag -1");
        refused(() -> ranks.probe(0, -5), "tag -5");
        refused(() -> ranks.bcast(THREE, 9), "root 9");
        refused(() -> ranks.split(-1, 0), "color -1");
    }

    static void badCountsAndTypesAreNamed(Communicator ranks) {
        refused(() -> ranks.allgather(THREE, Span.of(new int[8])), "needs a span of 9 elements here, and got 8 ints");
        refused(() -> ranks.allgather(THREE, Span.of(new long[9])), "cannot move 3 ints into 9 longs");
        refused(() -> ranks.alltoall(Span.of(new int[4]), THREE), "cannot divide 4 ints among 3 ranks");
        refused(() -> ranks.alltoallv(THREE, new int[] {1, -1, 1}, THREE, new int[3]), "negative count -1");
        refused(() -> ranks.allgatherv(THREE, THREE, new int[2]), "each of 3 ranks, and got 2");
        refused(() -> ranks.allreduce(Span.of(new double[1]), Op.BAND), "BAND is not defined on doubles");
        refused(() -> ranks.allreduce(THREE, Op.MINLOC), "groups of 2 elements, not 3 ints");
        refused(() -> ranks.recv(Span.of(MemorySegment.ofArray(new int[1]).asReadOnly(), JAVA_INT), 0, 0), "read-only");
    }

    /** Open MPI would write such a message past the end of its buffer. */
    static void aMessageLongerThanItsBufferIsRefused(Communicator ranks) {
        for (int[] sentAndRoom : new int[][] {{4, 3}, {LARGE, 3}, {4 * LARGE, LARGE / 4}}) {
            int room = sentAndRoom[1];
            MemorySegment segment = Arena.ofAuto().allocate(JAVA_LONG, room + 1);
            for (int way = 0; way < 4; way++) {
                Span into = way < 2 ? Span.of(new long[room]) : Span.of(segment.asSlice(0, 8L * room), JAVA_LONG);
                Runnable receive = way % 2 == 0
                        ? () -> ranks.recv(into, previous(ranks), 6)
                        : () -> ranks.irecv(into, previous(ranks), 6).await();
                Request send = ranks.isend(Span.of(Contract.pattern(0, sentAndRoom[0])), next(ranks), 6);
                assertThatThrownBy(receive::run)
                        .isInstanceOf(MessageException.class)
                        .hasMessageMatching("rank %d sent (%d|more than %d) longs with tag 6.*room for %3$d longs.*"
                                .formatted(previous(ranks), sentAndRoom[0], room));
                send.await();
            }
            assertThat(segment.getAtIndex(JAVA_LONG, room)).isZero();
        }
    }

    static void aClosedCommunicatorIsRefused(Communicator ranks) {
        Communicator closed = ranks.dup();
        closed.close();
        closed.close();
        for (Runnable call : List.<Runnable>of(
                () -> closed.send(THREE, 0, 0), () -> closed.irecv(THREE, 0, 0), closed::barrier, closed::dup)) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("is closed");
        }
    }

    static void aClosedArenaIsRefused(Communicator ranks) {
        Span gone;
        try (Arena arena = Arena.ofConfined()) {
            gone = Span.of(arena.allocate(JAVA_INT, 3), JAVA_INT);
        }
        for (Runnable call : List.<Runnable>of(
                () -> ranks.send(gone, 0, 0), () -> ranks.irecv(gone, 0, 0), () -> ranks.allreduce(gone, Op.SUM))) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        }
    }
}
