package dev.weft.apps.kernels.ep;

import dev.weft.apps.kernels.Check;
import dev.weft.apps.kernels.Crew;
import dev.weft.apps.kernels.Kernel;
import dev.weft.apps.kernels.ProblemClass;
import dev.weft.apps.kernels.Share;
import dev.weft.message.Communicator;
import dev.weft.team.Cluster;
import dev.weft.team.Schedule;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/** NPB's "embarrassingly parallel" benchmark: Gaussian deviates from one random sequence, and one sum at the end. */
public record Ep(ProblemClass size) implements Kernel {
    /** The signed sums are those of NPB 3.3; the others and the count, those of NPB 3.4. */
    private record Reference(int logPairs, double sumX, double sumY, double sumAbsX, double sumAbsY, long accepted) {}

    private Reference reference() {
        return switch (size) {
            case S ->
                new Reference(
                        24,
                        -3.247834652034740e3,
                        -6.958407078382297e3,
                        1.051299420395306e7,
                        1.051517131857535e7,
                        13176389);
            case W ->
                new Reference(
                        25,
                        -2.863319731645753e3,
                        -6.320053679109499e3,
                        2.102505525182392e7,
                        2.103162209578822e7,
                        26354769);
            case A ->
                new Reference(
                        28,
                        -4.295875165629892e3,
                        -1.580732573678431e4,
                        1.682235632304711e8,
                        1.682195123368299e8,
                        210832767);
            case B ->
                new Reference(
                        30,
                        4.033815542441498e4,
                        -2.660669192809235e4,
                        6.728927543423024e8,
                        6.728951822504275e8,
                        843345606);
        };
    }

    @Override
    public String name() {
        return "ep";
    }

    @Override
    public String problem() {
        return "class " + size;
    }

    @Override
    public double operations() {
        return Math.scalb(2.0, reference().logPairs());
    }

    private int batches() {
        return (1 << reference().logPairs()) / Deviates.PAIRS_IN_BATCH;
    }

    @Override
    public TeamWork withMemory(Cluster cluster) {
        return (team, _) -> new Batches(
                Crew.of(team),
                (count, deviates) -> team.forEach(0, count, Schedule.STATIC.noWait(), deviates::addBatch));
    }

    @Override
    public Work withMessages(Communicator world, Arena arena) {
        return new Batches(Crew.of(world), (count, deviates) -> {
            Share share = Share.of(0, count, world.rank(), world.size());
            LongStream.range(share.from(), share.to()).forEach(deviates::addBatch);
        });
    }

    @Override
    public List<Check> check(double[] tally) {
        Reference reference = reference();
        return List.of(
                Check.close("sum of X", tally[Deviates.SUM_X], reference.sumX()),
                Check.close("sum of Y", tally[Deviates.SUM_Y], reference.sumY()),
                Check.close("sum of |X|", tally[Deviates.SUM_ABS_X], reference.sumAbsX()),
                Check.close("sum of |Y|", tally[Deviates.SUM_ABS_Y], reference.sumAbsY()),
                Check.exact(
                        "accepted pairs",
                        Arrays.stream(tally, Deviates.BINS, tally.length).sum(),
                        (double) reference.accepted()));
    }

    private final class Batches implements Work {
        private final Crew crew;
        private final BiConsumer<Integer, Deviates> addOwnShare;
        private final Deviates deviates = new Deviates();

        Batches(Crew crew, BiConsumer<Integer, Deviates> addOwnShare) {
            this.crew = crew;
            this.addOwnShare = addOwnShare;
        }

        @Override
        public void reset() {
            Arrays.fill(deviates.tally(), 0);
        }

        @Override
        public void rehearse() {
            reset();
            add(4 * crew.size());
        }

        @Override
        public void run() {
            add(batches());
        }

        private void add(int count) {
            addOwnShare.accept(count, deviates);
            crew.sum(deviates.tally());
        }

        @Override
        public double[] figures() {
            return deviates.tally().clone();
        }
    }
}
