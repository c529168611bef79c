package dev.weft.study.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** One thread's slices. Once it is sorted, a slice comes before those inside it. */
final class Track {
    /** Sees each slice with those that enclose it, the innermost first. */
    interface Visitor {
        void visit(Slice slice, Deque<Slice> enclosing);
    }

    final int node;
    final List<Slice> slices = new ArrayList<>();
    String thread = "";

    Track(int node) {
        this.node = node;
    }

    String label() {
        return "node " + node + " " + thread;
    }

    /** Slices are recorded as they end, so of two that are alike in time the later one is outside. */
    void sort() {
        Collections.reverse(slices);
        slices.sort(
                (a, b) -> a.start() != b.start() ? Long.compare(a.start(), b.start()) : Long.compare(b.end(), a.end()));
    }

    void walk(Visitor visitor) {
        Deque<Slice> enclosing = new ArrayDeque<>();
        for (Slice slice : slices) {
            while (!enclosing.isEmpty() && enclosing.element().end() <= slice.start()) {
                enclosing.pop();
            }
            visitor.visit(slice, enclosing);
            enclosing.push(slice);
        }
    }
}
