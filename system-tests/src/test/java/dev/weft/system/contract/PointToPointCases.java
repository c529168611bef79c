package dev.weft.system.contract;

import static dev.weft.message.Communicator.ANY_SOURCE;
import static dev.weft.message.Communicator.ANY_TAG;
import static dev.weft.message.Communicator.NULL_RANK;
import static dev.weft.system.contract.Contract.LARGE;
import static dev.weft.system.contract.Contract.next;
import static dev.weft.system.contract.Contract.pattern;
import static dev.weft.system.contract.Contract.previous;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.message.Communicator;
import dev.weft.message.Message;
import dev.weft.message.Request;
import dev.weft.message.Span;
import dev.weft.message.Status;
import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class PointToPointCases {
    private record Sample(String name, List<Double> values) implements Serializable {}

    private PointToPointCases() {}

    static void everyPrimitiveTypeTravels(Communicator ranks) {
        for (Object array : List.of(
                new byte[] {-1, 2},
                new short[] {-3, 4},
                new char[] {'a', '\uffff'},
                new int[] {-5, 6},
                new long[] {-7, 1L << 60},
                new float[] {-0f, Float.NaN},
                new double[] {Math.PI, -1e300},
                new boolean[] {true, false})) {
            Object into = Array.newInstance(array.getClass().componentType(), 2);
            assertThat(ranks.sendrecv(span(array), next(ranks), span(into), previous(ranks), 5))
                    .isEqualTo(new Status(previous(ranks), 5, 2));
            assertThat(into).isEqualTo(array);
        }
    }

    private static Span span(Object array) {
        return switch (array) {
            case byte[] each -> Span.of(each);
            case short[] each -> Span.of(each);
            case char[] each -> Span.of(each);
            case int[] each -> Span.of(each);
            case long[] each -> Span.of(each);
            case float[] each -> Span.of(each);
            case double[] each -> Span.of(each);
            default -> Span.of((boolean[]) array);
        };
    }

    static void everyLengthArrivesWholeAndLeavesTheRestAlone(Communicator ranks) {
        for (int power = 0; power <= 20; power++) {
            for (int length = (1 << power) - 1; length <= (1 << power) + 1; length++) {
                byte[] into = new byte[length + 16];
                Status status = ranks.sendrecv(
                        Span.of(noise(ranks.rank(), length)),
                        next(ranks),
                        Span.of(into, 3, length + 9),
                        previous(ranks),
                        0);
                byte[] expected = new byte[into.length];
                System.arraycopy(noise(previous(ranks), length), 0, expected, 3, length);
                assertThat(status.count()).isEqualTo(length);
                assertThat(Arrays.mismatch(into, expected))
                        .as("of %d bytes", length)
                        .isEqualTo(-1);
            }
        }
    }

    private static byte[] noise(int seed, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }

    static void segmentsAndArraysMix(Communicator ranks) {
        for (int count : new int[] {1, 100, LARGE}) {
            try (Arena arena = Arena.ofConfined()) {
                Span mine = Span.of(
                        arena.allocateFrom(JAVA_LONG, pattern(ranks.rank(), count))
                                .asReadOnly(),
                        JAVA_LONG);
                long[] theirs = new long[count];
                ranks.sendrecv(mine, next(ranks), Span.of(theirs), previous(ranks), 0);
                MemorySegment back = arena.allocate(JAVA_LONG, count);
                ranks.sendrecv(Span.of(theirs), previous(ranks), Span.of(back, JAVA_LONG), next(ranks), 1);
                assertThat(back.toArray(JAVA_LONG)).isEqualTo(pattern(ranks.rank(), count));
            }
        }
    }

    static void aColumnLandsInAColumn(Communicator ranks) {
        long[] mine = pattern(ranks.rank(), 12);
        long[] into = new long[12];
        ranks.sendrecv(
                Span.of(mine, 1, 11).strided(3, 1, 4),
                next(ranks),
                Span.of(into, 2, 10).strided(3, 1, 4),
                previous(ranks),
                0);
        long[] theirs = pattern(previous(ranks), 12);
        assertThat(into).containsExactly(0, 0, theirs[1], 0, 0, 0, theirs[5], 0, 0, 0, theirs[9], 0);
    }

    static void messagesNeverOvertake(Communicator ranks) {
        int[] counts = new SplittableRandom(1)
                .ints(300, 0, 10)
                .map(kind -> kind == 0 ? LARGE : 1 + kind * kind * kind)
                .toArray();
        Request[] sends = IntStream.range(0, counts.length)
                .mapToObj(i -> ranks.isend(Span.of(pattern(i, counts[i])), next(ranks), i % 3))
                .toArray(Request[]::new);
        long[] into = new long[LARGE];
        for (int i = 0; i < counts.length; i++) {
            assertThat(ranks.recv(Span.of(into), i % 2 == 0 ? ANY_SOURCE : previous(ranks), ANY_TAG))
                    .isEqualTo(new Status(previous(ranks), i % 3, counts[i]));
            assertThat(Arrays.copyOf(into, counts[i])).isEqualTo(pattern(i, counts[i]));
        }
        Request.awaitAll(sends);
    }

    static void tagsPickMessagesOutOfOrder(Communicator ranks) {
        Request[] sends = IntStream.range(0, 6)
                .mapToObj(tag -> ranks.isend(Span.of(pattern(tag, tag % 2 == 0 ? 3 : LARGE)), next(ranks), tag))
                .toArray(Request[]::new);
        for (int tag = 5; tag >= 0; tag--) {
            long[] into = new long[tag % 2 == 0 ? 3 : LARGE];
            ranks.recv(Span.of(into), previous(ranks), tag);
            assertThat(into).isEqualTo(pattern(tag, into.length));
        }
        Request.awaitAll(sends);
    }

    static void anEarlierReceiveMatchesFirst(Communicator ranks) {
        int[] first = new int[1];
        int[] second = new int[1];
        Request earlier = ranks.irecv(Span.of(first), ANY_SOURCE, ANY_TAG);
        ranks.barrier();
        Request[] sends = {
            ranks.isend(Span.of(new int[] {1}), next(ranks), 0), ranks.isend(Span.of(new int[] {2}), next(ranks), 0)
        };
        ranks.recv(Span.of(second), previous(ranks), 0);
        earlier.await();
        Request.awaitAll(sends);
        assertThat(List.of(first[0], second[0])).containsExactly(1, 2);
    }

    static void theNullRankMovesNothing(Communicator ranks) {
        int[] data = {7};
        ranks.ssend(Span.of(data), NULL_RANK, 0);
        assertThat(ranks.recv(Span.of(data), NULL_RANK, 0)).isEqualTo(Status.NONE);
        assertThat(ranks.sendrecv(Span.of(data), NULL_RANK, Span.of(data), NULL_RANK, 0))
                .isEqualTo(Status.NONE);
        assertThat(ranks.probe(NULL_RANK, 0)).isEqualTo(Status.NONE);
        assertThat(data).containsExactly(7);
    }

    static void anEmptyMessageFitsAnyReceive(Communicator ranks) {
        assertThat(ranks.sendrecv(Span.EMPTY, next(ranks), Span.of(new double[2]), previous(ranks), 32767))
                .isEqualTo(new Status(previous(ranks), 32767, 0));
    }

    static void aRankSendsToItself(Communicator ranks) {
        for (int count : new int[] {1, LARGE}) {
            long[] into = new long[count];
            ranks.sendrecv(Span.of(pattern(9, count)), ranks.rank(), Span.of(into), ranks.rank(), 0);
            assertThat(into).isEqualTo(pattern(9, count));
        }
    }

    static void aSynchronousSendWaitsForItsReceive(Communicator ranks) {
        Request send = ranks.issend(Span.of(new int[] {4}), next(ranks), 0);
        ranks.probe(previous(ranks), 0);
        ranks.barrier();
        assertThat(send.test()).isFalse();
        ranks.barrier();
        ranks.recv(Span.of(new int[1]), previous(ranks), 0);
        send.await();
    }

    static void aBufferedSendReturnsBeforeItsReceive(Communicator ranks) {
        long[] data = pattern(ranks.rank(), LARGE);
        ranks.bsend(Span.of(data), next(ranks), 0);
        Arrays.fill(data, 0);
        ranks.barrier();
        ranks.recv(Span.of(data), previous(ranks), 0);
        assertThat(data).isEqualTo(pattern(previous(ranks), LARGE));
    }

    static void aReadySendMeetsItsPostedReceive(Communicator ranks) {
        long[] into = new long[LARGE];
        Request receive = ranks.irecv(Span.of(into), previous(ranks), 0);
        ranks.barrier();
        ranks.rsend(Span.of(pattern(ranks.rank(), LARGE)), next(ranks), 0);
        receive.await();
        assertThat(into).isEqualTo(pattern(previous(ranks), LARGE));
    }

    static void aProbeLeavesTheMessageAndAMatchedProbeTakesIt(Communicator ranks) {
        assertThat(ranks.iprobe(ANY_SOURCE, ANY_TAG)).isEmpty();
        ranks.barrier();
        Request send = ranks.isend(Span.of(pattern(0, LARGE)), next(ranks), 8);
        Status inBytes = new Status(previous(ranks), 8, 8L * LARGE);
        assertThat(ranks.probe(ANY_SOURCE, ANY_TAG)).isEqualTo(inBytes);
        assertThat(ranks.iprobe(previous(ranks), 8)).contains(inBytes);
        Message message = ranks.improbe(ANY_SOURCE, 8).orElseThrow();
        assertThat(ranks.iprobe(ANY_SOURCE, ANY_TAG)).isEmpty();
        assertThat(message.recv(Span.of(new long[LARGE])).count()).isEqualTo(LARGE);
        assertThatThrownBy(() -> message.recv(Span.EMPTY)).hasMessageContaining("already been received");
        send.await();
    }

    static void threadsShareACommunicator(Communicator ranks) {
        AtomicLong total = new AtomicLong();
        List<CompletableFuture<Void>> threads = IntStream.range(0, 3)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 1; i <= 30; i++) {
                                Request send = ranks.isend(Span.of(pattern(0, i * i * 20)), next(ranks), thread);
                                Message message = ranks.mprobe(ANY_SOURCE, ANY_TAG);
                                long[] into = new long[(int) (message.status().count() / 8)];
                                message.recv(Span.of(into));
                                assertThat(into).isEqualTo(pattern(0, into.length));
                                total.addAndGet(into.length);
                                send.await();
                            }
                        },
                        Thread.ofPlatform().daemon()::start))
                .toList();
        threads.forEach(CompletableFuture::join);
        assertThat(total.get()).isEqualTo(3 * 20 * (30 * 31 * 61 / 6));
    }

    static void objectsTravelThroughAFilter(Communicator ranks) {

        if (ranks.rank() == 0) {
            Stream.of(new Sample("a", List.of(1.5)), URI.create("weft:x"), URI.create("weft:y"), "text")
                    .forEach(value -> ranks.sendObject(value, 1, 0));
            assertThatThrownBy(() -> ranks.sendObject(new Object(), 1, 0)).hasMessageContaining("Serializable");
        } else if (ranks.rank() == 1) {
            assertThat(ranks.recvObject(Sample.class, 0, 0)).isEqualTo(new Sample("a", List.of(1.5)));
            assertThatThrownBy(() -> ranks.recvObject(URI.class, 0, 0))
                    .hasMessageContaining("refused class java.net.URI");
            assertThat(ranks.with(_ -> ObjectInputFilter.Status.ALLOWED).recvObject(URI.class, 0, 0))
                    .hasToString("weft:y");
            assertThatThrownBy(() -> ranks.recvObject(Sample.class, 0, 0))
                    .hasMessageContaining("received a java.lang.String");
        }
    }
}
