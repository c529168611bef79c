package dev.weft.study.model.predict;

import dev.weft.message.algorithm.Range;
import dev.weft.message.algorithm.Step;
import dev.weft.study.model.machine.Curve;
import dev.weft.study.model.machine.MachineModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * One rank's exchanges, with the local work between them already costed.
 *
 * @param localMicros the work before each exchange, and after the last
 */
record Itinerary(int[] to, int[] from, long[] sentBytes, Form[] forms, double[] localMicros) {
    /** Which of a machine's curves an exchange follows. */
    enum Form {
        ONE_WAY,
        BOTH_WAYS,
        SUMMING;

        Curve on(MachineModel machine) {
            return this == ONE_WAY
                    ? machine.oneWay()
                    : this == BOTH_WAYS ? machine.exchange() : machine.summingExchange();
        }
    }

    /** The steps' elements are doubles. */
    static Itinerary of(List<Step> steps, MachineModel machine) {
        int count = 0;
        for (Step step : steps) {
            count += step instanceof Step.Exchange ? 1 : 0;
        }
        Itinerary itinerary =
                new Itinerary(new int[count], new int[count], new long[count], new Form[count], new double[count + 1]);
        int at = 0;
        Range arrived = null;
        for (Step step : steps) {
            switch (step) {
                case Step.Exchange exchange -> {
                    boolean bothWays = exchange.to() != Step.NOBODY && exchange.from() != Step.NOBODY;
                    itinerary.to[at] = exchange.to();
                    itinerary.from[at] = exchange.from();
                    itinerary.sentBytes[at] = exchange.sent().count() * Double.BYTES;
                    itinerary.forms[at++] = bothWays ? Form.BOTH_WAYS : Form.ONE_WAY;
                    arrived = bothWays ? exchange.received() : null;
                }
                case Step.Combine combine -> {
                    if (combine.from().equals(arrived)) {
                        itinerary.forms[at - 1] = Form.SUMMING;
                    } else {
                        itinerary.localMicros[at] +=
                                machine.sum().micros(combine.into().count() * Double.BYTES);
                    }
                }
                case Step.Copy copy ->
                    itinerary.localMicros[at] +=
                            machine.copy().micros(copy.into().count() * Double.BYTES);
            }
        }
        return itinerary;
    }

    Itinerary withPeers(IntUnaryOperator rename) {
        IntUnaryOperator peer = rank -> rank == Step.NOBODY ? rank : rename.applyAsInt(rank);
        return new Itinerary(
                Arrays.stream(to).map(peer).toArray(),
                Arrays.stream(from).map(peer).toArray(),
                sentBytes,
                forms,
                localMicros);
    }
}
