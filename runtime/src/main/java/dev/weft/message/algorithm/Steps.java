package dev.weft.message.algorithm;

import java.util.ArrayList;
import java.util.List;

/** Collects one rank's steps. */
final class Steps {
    final Shape shape;
    private final List<Step> list = new ArrayList<>();

    Steps(Shape shape) {
        this.shape = shape;
    }

    List<Step> list() {
        return List.copyOf(list);
    }

    void send(int to, Range sent) {
        list.add(new Step.Exchange(to, sent, Step.NOBODY, Range.EMPTY, true));
    }

    void receive(int from, Range received) {
        list.add(new Step.Exchange(Step.NOBODY, Range.EMPTY, from, received, false));
    }

    void swap(int partner, Range sent, Range received) {
        if (partner == shape.rank()) {
            copy(sent, received);
        } else {
            list.add(new Step.Exchange(partner, sent, partner, received, shape.rank() < partner));
        }
    }

    /** Sends to the rank so far ahead, round the ring, and receives from the one so far behind. */
    void shift(int distance, Range sent, Range received) {
        int ahead = Math.floorMod(distance, shape.size());
        if (ahead == 0) {
            copy(sent, received);
            return;
        }
        // Every cycle of the shift has ranks in the first two stretches of this length, so a leader and a follower.
        int stretch = Math.min(ahead, shape.size() - ahead);
        boolean leads = shape.rank() / stretch % 2 == 0;
        list.add(new Step.Exchange(shape.rankAt(ahead), sent, shape.rankAt(-ahead), received, leads));
    }

    /** A shift along a line: the ranks at its ends only send or only receive. */
    void pass(int distance, Range sent, Range received) {
        int to = shape.rank() + distance;
        int from = shape.rank() - distance;
        if (to < shape.size() && from >= 0) {
            list.add(new Step.Exchange(to, sent, from, received, shape.rank() / distance % 2 == 0));
        } else if (to < shape.size()) {
            send(to, sent);
        } else if (from >= 0) {
            receive(from, received);
        }
    }

    void combine(Range from, Range into, boolean fromIsLeft) {
        if (into.count() > 0) {
            list.add(new Step.Combine(from, into, fromIsLeft));
        }
    }

    void copy(Range from, Range into) {
        if (into.count() > 0) {
            list.add(new Step.Copy(from, into));
        }
    }
}
