package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Samples;
import dev.weft.message.Communicator;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.bench.Payload;
import dev.weft.study.bench.Stopwatch;
import dev.weft.study.bench.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** Measures the transfers between two cores of this machine, and the ring that the model is to predict from them. */
public final class ThisMachine {
    public static final String DISTANCE = "this machine";

    private static final int LINES = 64;
    /** Each line has a page of its own, so that no prefetcher fetches it, and a different place in it, so that all fit in the cache. */
    private static final int STRIDE = (4096 + 64) / Integer.BYTES;

    private static final int TRIALS = 2001;
    private static final int WARM_UP_TRIALS = 10_000;
    private static final int ROUND_TRIPS = 50;

    /** Measured latencies, with the one-way time of an 8-byte message through the local engine. */
    public record Measured(Latencies latencies, double ringMicros) {}

    private final AtomicIntegerArray cells = new AtomicIntegerArray(LINES * STRIDE);

    private final double[][] micros = new double[Transfer.values().length][TRIALS];
    private final double[] ringMicros = new double[TRIALS];

    private ThisMachine() {
        List<Integer> order = new ArrayList<>(IntStream.range(0, LINES).boxed().toList());
        Collections.shuffle(order, new Random(1));
        for (int place = 0; place < LINES; place++) {
            cells.set(order.get(place) * STRIDE, order.get((place + 1) % LINES) * STRIDE);
        }
    }

    public static Measured measure() {
        if (Runtime.getRuntime().availableProcessors() < 2) {
            throw new BadInputException("measuring transfers between caches needs two cores, and this process has one");
        }
        ThisMachine machine = new ThisMachine();
        Weft.local(2).spmd(machine::run);
        return new Measured(
                Latencies.of(
                        DISTANCE,
                        machine.median(Transfer.INTERNAL),
                        machine.median(Transfer.WAIT),
                        machine.median(Transfer.CACHE),
                        machine.median(Transfer.MEMORY)),
                new Samples(machine.ringMicros).median());
    }

    private double median(Transfer transfer) {
        return new Samples(micros[transfer.ordinal()]).median();
    }

    /** The ring is timed between the transfers, since a virtual machine's cores can move apart at any moment. */
    private void run(Communicator world) {
        Workload pingPong = Benchmark.PINGPONG.workload(world, 8, Payload.UNTOUCHED);
        new Stopwatch(world, 2e-3, 1).warmUp(List.of(pingPong), 0.3);
        for (int trial = 0; trial < WARM_UP_TRIALS + TRIALS; trial++) {
            if (world.rank() == 0) {
                write(trial % TRIALS);
            }
            world.barrier();
            if (world.rank() == 1) {
                read(trial % TRIALS);
            }
            pingPong.run(2);
            long start = System.nanoTime();
            pingPong.run(ROUND_TRIPS);
            if (world.rank() == 0) {
                ringMicros[trial % TRIALS] = (System.nanoTime() - start) / 1e3 / ROUND_TRIPS / 2;
            }
        }
        pingPong.check();
    }

    /** Takes lines that the other core shares. Each address comes from the store before, so the transfers do not overlap. */
    private void write(int trial) {
        long start = System.nanoTime();
        for (int line = 0, at = 0; line < LINES; line++) {
            at = cells.getAndAdd(at, 0);
        }
        note(Transfer.CACHE, trial, start, LINES);
    }

    /** Follows a chain through lines that the other core has modified, and then again through its own copies. */
    private void read(int trial) {
        long start = System.nanoTime();
        chase(LINES);
        note(Transfer.MEMORY, trial, start, LINES);
        start = System.nanoTime();
        chase(16 * LINES);
        note(Transfer.INTERNAL, trial, start, 16 * LINES);
        start = System.nanoTime();
        for (int pause = 0; pause < LINES; pause++) {
            Thread.onSpinWait();
        }
        note(Transfer.WAIT, trial, start, LINES);
    }

    private void chase(int loads) {
        int at = 0;
        for (int load = 0; load < loads; load++) {
            at = cells.getAcquire(at);
        }
        if (at != 0) {
            throw new IllegalStateException("the chain of cache lines did not close");
        }
    }

    private void note(Transfer transfer, int trial, long start, int count) {
        micros[transfer.ordinal()][trial] = Math.max(1, System.nanoTime() - start) / 1e3 / count;
    }
}
