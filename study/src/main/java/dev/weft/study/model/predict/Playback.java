package dev.weft.study.model.predict;

import dev.weft.message.algorithm.Step;
import dev.weft.study.model.machine.Curve;
import dev.weft.study.model.machine.LogP;
import dev.weft.study.model.machine.MachineModel;
import java.util.Arrays;

/**
 * Plays all ranks' itineraries, with a clock for each. A round holds the messages whose send and receive have both
 * been reached, and the messages of one round share the links.
 */
final class Playback {
    private final Platform platform;
    private final Itinerary[] itineraries;
    private final int[] step;
    private final int[] sendsTo;
    private final int[] receivesFrom;
    private final long[] sentBytes;
    private final Itinerary.Form[] forms;
    private final double[] begun;
    private final double[] ended;
    private final boolean[] busy;
    private final int[] arrivals;
    private final int[] matched;
    private int arrivalCount;
    private int matchedCount;

    private Playback(Platform platform, Itinerary[] itineraries) {
        this.platform = platform;
        this.itineraries = itineraries;
        int ranks = itineraries.length;
        step = new int[ranks];
        sendsTo = new int[ranks];
        receivesFrom = new int[ranks];
        sentBytes = new long[ranks];
        forms = new Itinerary.Form[ranks];
        begun = new double[ranks];
        ended = new double[ranks];
        busy = new boolean[ranks];
        arrivals = new int[ranks];
        matched = new int[2 * ranks];
    }

    /** When the last rank is done, if all start together. */
    static double micros(Platform platform, Itinerary[] itineraries) {
        return new Playback(platform, itineraries).play();
    }

    private double play() {
        for (int rank = 0; rank < step.length; rank++) {
            begin(rank);
        }
        while (arrivalCount > 0) {
            matchedCount = 0;
            for (int index = 0; index < arrivalCount; index++) {
                int rank = arrivals[index];
                match(rank, sendsTo[rank]);
                match(receivesFrom[rank], rank);
            }
            deliver();
            arrivalCount = 0;
            for (int index = 0; index < matchedCount; index++) {
                int rank = matched[index];
                if (busy[rank] && sendsTo[rank] == Step.NOBODY && receivesFrom[rank] == Step.NOBODY) {
                    step[rank]++;
                    begin(rank);
                }
            }
        }
        for (int rank = 0; rank < step.length; rank++) {
            if (busy[rank]) {
                throw new IllegalStateException(
                        "the steps deadlock: rank " + rank + " never ends its exchange " + step[rank]);
            }
        }
        return Arrays.stream(ended).max().orElseThrow();
    }

    private void begin(int rank) {
        Itinerary itinerary = itineraries[rank];
        int at = step[rank];
        ended[rank] += itinerary.localMicros()[at];
        begun[rank] = ended[rank];
        busy[rank] = at < itinerary.to().length;
        sendsTo[rank] = busy[rank] ? itinerary.to()[at] : Step.NOBODY;
        receivesFrom[rank] = busy[rank] ? itinerary.from()[at] : Step.NOBODY;
        if (busy[rank]) {
            sentBytes[rank] = itinerary.sentBytes()[at];
            forms[rank] = itinerary.forms()[at];
            arrivals[arrivalCount++] = rank;
        }
    }

    private void match(int sender, int receiver) {
        if (sender != Step.NOBODY
                && receiver != Step.NOBODY
                && sendsTo[sender] == receiver
                && receivesFrom[receiver] == sender) {
            sendsTo[sender] = Step.NOBODY;
            receivesFrom[receiver] = Step.NOBODY;
            matched[matchedCount++] = sender;
            matched[matchedCount++] = receiver;
        }
    }

    private void deliver() {
        int[] nodes = new int[matchedCount];
        Arrays.setAll(nodes, index -> platform.nodes[matched[index]]);
        Traffic.Sharing sharing = platform.traffic.of(nodes);
        for (int message = 0; message < matchedCount / 2; message++) {
            deliver(
                    matched[2 * message],
                    matched[2 * message + 1],
                    sharing.hops()[message],
                    sharing.slowdown()[message]);
        }
    }

    private void deliver(int sender, int receiver, int hops, double slowdown) {
        MachineModel machine = hops == 0 ? platform.withinNode : platform.betweenNodes;
        Curve curve = forms[receiver].on(machine);
        long bytes = sentBytes[sender];
        double wire = curve.wireMicros(bytes);
        double flight = curve.micros(bytes) + (slowdown - 1) * wire + hops * machine.hopMicros();
        LogP logP = machine.logP();
        double sent;
        double received;
        if (logP != null && bytes <= machine.eagerBytes()) {
            sent = begun[sender]
                    + Math.min(flight, Math.max(logP.sendOverheadMicros(), logP.gapMicros()) + slowdown * wire);
            received = Math.max(
                    begun[sender] + flight,
                    begun[receiver]
                            + Math.min(flight, Math.max(logP.receiveOverheadMicros(), logP.gapMicros()) + wire));
        } else {
            sent = Math.max(begun[sender], begun[receiver]) + flight;
            received = sent;
        }
        ended[sender] = Math.max(ended[sender], sent);
        ended[receiver] = Math.max(ended[receiver], received);
    }
}
