package dev.weft.system.contract;

import static dev.weft.system.contract.Contract.LARGE;
import static dev.weft.system.contract.Contract.next;
import static dev.weft.system.contract.Contract.pattern;
import static dev.weft.system.contract.Contract.previous;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.message.Communicator;
import dev.weft.message.PersistentRequest;
import dev.weft.message.Request;
import dev.weft.message.Span;
import dev.weft.message.Status;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

final class RequestCases {
    private RequestCases() {}

    static void anyAndSomeReportEachRequestOnce(Communicator ranks) {
        int self = ranks.rank();
        Request[] receives = IntStream.range(0, 4)
                .mapToObj(tag -> tag == 1 ? null : ranks.irecv(Span.of(new int[1]), self, tag))
                .toArray(Request[]::new);
        assertThat(Request.testAny(receives)).isEqualTo(-1);
        assertThat(Request.testSome(receives)).isEmpty();
        ranks.send(Span.of(new int[1]), self, 2);
        assertThat(Request.awaitAny(receives)).isEqualTo(2);
        assertThat(Request.testAll(receives[0], receives[2])).isFalse();
        ranks.send(Span.of(new int[1]), self, 3);
        assertThat(Request.awaitSome(receives)).containsExactly(3);
        ranks.send(Span.of(new int[1]), self, 0);
        assertThat(Request.awaitAll(receives[0], receives[3]))
                .containsExactly(new Status(self, 0, 1), new Status(self, 3, 1));
        assertThat(Request.awaitAny(receives)).isEqualTo(-1);
        assertThat(Request.testAll(receives[0], receives[2])).isTrue();
    }

    static void testingAloneMakesProgress(Communicator ranks) {
        long[] into = new long[LARGE];
        Request receive = ranks.irecv(Span.of(into), previous(ranks), 0);
        Request send = ranks.isend(Span.of(pattern(ranks.rank(), LARGE)), next(ranks), 0);
        while (!receive.test() || !send.test()) {
            Thread.yield();
        }
        assertThat(receive.await()).isEqualTo(receive.await()).isEqualTo(new Status(previous(ranks), 0, LARGE));
        assertThat(into).isEqualTo(pattern(previous(ranks), LARGE));
    }

    static void onlyAnUnmatchedReceiveIsCancelled(Communicator ranks) {
        int[] into = new int[1];
        Request unmatched = ranks.irecv(Span.of(into), previous(ranks), 0);
        assertThat(unmatched.cancel()).isTrue();
        assertThat(unmatched.await()).isEqualTo(Status.NONE);
        Request matched = ranks.irecv(Span.of(into), previous(ranks), 0);
        ranks.barrier();
        ranks.ssend(Span.of(new int[] {6}), next(ranks), 0);
        ranks.barrier();
        assertThat(matched.cancel()).isFalse();
        assertThat(matched.await().count()).isEqualTo(1);
        assertThat(into).containsExactly(6);
    }

    static void aCancelSaysSoWhileAnotherThreadDrivesProgress(Communicator ranks) {
        Request stop = ranks.irecv(Span.EMPTY, ranks.rank(), 1);
        CompletableFuture<Void> driver = CompletableFuture.runAsync(
                () -> {
                    while (!stop.test()) {
                        Thread.onSpinWait();
                    }
                },
                Thread.ofPlatform().daemon()::start);
        for (double end = ranks.wtime() + 0.2; ranks.wtime() < end; ) {
            Request unmatched = ranks.irecv(Span.EMPTY, previous(ranks), 0);
            assertThat(unmatched.cancel()).isTrue();
            unmatched.await();
        }
        ranks.send(Span.EMPTY, ranks.rank(), 1);
        driver.join();
    }

    static void aPendingRequestKeepsItsBufferFromTheCollector(Communicator ranks) {
        Request send = ranks.issend(
                Span.of(Arena.ofAuto().allocateFrom(JAVA_LONG, pattern(1, LARGE)), JAVA_LONG), next(ranks), 0);
        long[] into = new long[LARGE];
        Request receive = ranks.irecv(Span.of(into), previous(ranks), 1);
        System.gc();
        for (int i = 0; i < 8; i++) {
            Arena.ofAuto().allocate(JAVA_LONG, LARGE).fill((byte) 1);
        }
        ranks.barrier();
        long[] relayed = new long[LARGE];
        ranks.recv(Span.of(relayed), previous(ranks), 0);
        ranks.send(Span.of(relayed), next(ranks), 1);
        Request.awaitAll(send, receive);
        assertThat(into).isEqualTo(pattern(1, LARGE));
    }

    static void persistentRequestsRunAgainAndAgain(Communicator ranks) {
        long[] data = new long[6];
        long[] into = new long[3];
        PersistentRequest receive = ranks.recvInit(Span.of(into), previous(ranks), 2);
        Span column = Span.of(data).strided(3, 1, 2);
        assertThat(receive.await()).isEqualTo(Status.NONE);
        assertThat(Request.awaitAny(receive)).isEqualTo(-1);
        for (PersistentRequest send : List.of(
                ranks.sendInit(column, next(ranks), 2),
                ranks.ssendInit(column, next(ranks), 2),
                ranks.bsendInit(column, next(ranks), 2),
                ranks.rsendInit(column, next(ranks), 2))) {
            for (int round = 0; round < 3; round++) {
                Arrays.fill(data, 10L * round + ranks.rank());
                receive.start();
                assertThatThrownBy(receive::start).hasMessageContaining("still active");
                ranks.barrier();
                PersistentRequest.startAll(send);
                assertThat(Request.awaitAll(receive, send).getFirst()).isEqualTo(new Status(previous(ranks), 2, 3));
                assertThat(into).containsOnly(10L * round + previous(ranks));
            }
        }
    }
}
