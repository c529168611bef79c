package dev.weft.study.model.fit;

import dev.weft.common.Samples;
import dev.weft.message.Communicator;
import dev.weft.message.Op;
import dev.weft.message.Span;
import dev.weft.study.bench.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** The experiments behind a fit that {@code weft bench} does not have. All run on two ranks together. */
final class Probes {
    static final int SHORT_BYTES = 8;

    private static final int SAMPLES = 2001;

    private Probes() {}

    private record Probe(IntConsumer body, Runnable prepare, BooleanSupplier isRight) implements Workload {
        @Override
        public void run(int times) {
            body.accept(times);
        }

        @Override
        public void check() {
            prepare.run();
            body.accept(1);
            if (!isRight.getAsBoolean()) {
                throw new IllegalStateException("a probe of the machine gave a wrong result");
            }
        }
    }

    /** Both ranks send what they have just received, through the executor that runs the collectives' steps. */
    static Workload exchange(Communicator world, long bytes) {
        Pair pair = new Pair(bytes);
        return new Probe(
                times -> {
                    for (int run = 0; run < times; run++) {
                        world.shift(
                                run % 2 == 0 ? pair.firstSpan : pair.secondSpan,
                                run % 2 == 0 ? pair.secondSpan : pair.firstSpan,
                                1);
                    }
                },
                () -> pair.fill(world.rank(), -1),
                () -> pair.secondIs(1 - world.rank()));
    }

    static Workload sum(long bytes) {
        Pair pair = new Pair(bytes);
        return new Probe(
                times -> {
                    for (int run = 0; run < times; run++) {
                        Op.SUM.combine(pair.firstSpan, pair.secondSpan);
                    }
                },
                () -> pair.fill(1, 2),
                () -> pair.secondIs(3));
    }

    static Workload copy(long bytes) {
        Pair pair = new Pair(bytes);
        return new Probe(
                times -> {
                    for (int run = 0; run < times; run++) {
                        System.arraycopy(pair.first, 0, pair.second, 0, pair.first.length);
                    }
                },
                () -> pair.fill(1, 2),
                () -> pair.secondIs(1));
    }

    /** So many short messages in a row, and one in reply. */
    static Workload burst(Communicator world, int messages) {
        Pair pair = new Pair(SHORT_BYTES);
        return new Probe(
                times -> {
                    for (int run = 0; run < times; run++) {
                        for (int message = 0; message <= messages; message++) {
                            if ((world.rank() == 0) == (message < messages)) {
                                world.send(pair.firstSpan, 1 - world.rank(), 0);
                            } else {
                                world.recv(pair.secondSpan, 1 - world.rank(), 0);
                            }
                        }
                    }
                },
                () -> pair.fill(world.rank(), -1),
                () -> pair.secondIs(1 - world.rank()));
    }

    /**
     * The time spent in a send, and in a receive whose message has long arrived, less that of reading the clock.
     *
     * @param oneWayMicros of a short message
     */
    static double[] overheads(Communicator world, double oneWayMicros) {
        Span data = Span.of(new byte[SHORT_BYTES]);
        double[] inCall = new double[SAMPLES];
        // The early passes only get this loop compiled.
        for (int pass = 0; pass < 8; pass++) {
            Arrays.setAll(inCall, _ -> timeCall(world, data, oneWayMicros));
        }
        double[] overheads = new double[2];
        overheads[world.rank()] = Math.max(0, new Samples(inCall).median());
        world.allreduce(Span.of(overheads), Op.SUM);
        return overheads;
    }

    private static double timeCall(Communicator world, Span data, double oneWayMicros) {
        if (world.rank() == 1) {
            world.send(data, 0, 0);
            spin(4 * Math.min(oneWayMicros, 50) + 1);
        } else {
            world.recv(data, 1, 0);
        }
        long before = System.nanoTime();
        long start = System.nanoTime();
        if (world.rank() == 0) {
            world.send(data, 1, 0);
        } else {
            world.recv(data, 0, 0);
        }
        return (System.nanoTime() - start - (start - before)) / 1e3;
    }

    /** The greatest of the ascending sizes whose send returns while the receiver is still busy. */
    static long eagerBytes(Communicator world, List<Point> oneWay) {
        long eager = 0;
        for (Point point : oneWay) {
            Span data = Span.of(new byte[(int) point.bytes()]);
            double delay = 500 + 4 * point.micros();
            double[] micros = new double[5];
            for (int trial = 0; trial < micros.length; trial++) {
                world.barrier();
                // The clock starts before the receiver can, however late this rank leaves the next barrier.
                long start = System.nanoTime();
                world.barrier();
                if (world.rank() == 0) {
                    world.send(data, 1, 0);
                } else {
                    spin(delay);
                    world.recv(data, 0, 0);
                }
                micros[trial] = (System.nanoTime() - start) / 1e3;
            }
            world.bcast(Span.of(micros), 0);
            if (new Samples(micros).median() > 0.8 * delay) {
                break;
            }
            eager = point.bytes();
        }
        return eager;
    }

    private static void spin(double micros) {
        for (long end = System.nanoTime() + (long) (micros * 1e3); System.nanoTime() - end < 0; ) {
            Thread.onSpinWait();
        }
    }

    private static final class Pair {
        final double[] first;
        final double[] second;
        final Span firstSpan;
        final Span secondSpan;

        Pair(long bytes) {
            first = new double[(int) (bytes / Double.BYTES)];
            second = first.clone();
            firstSpan = Span.of(first);
            secondSpan = Span.of(second);
        }

        void fill(double firstValue, double secondValue) {
            Arrays.fill(first, firstValue);
            Arrays.fill(second, secondValue);
        }

        boolean secondIs(double value) {
            return Arrays.stream(second).allMatch(element -> element == value);
        }
    }
}
