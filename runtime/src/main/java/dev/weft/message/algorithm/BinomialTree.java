package dev.weft.message.algorithm;

import java.util.ArrayList;
import java.util.List;

/** One place in a binomial tree rooted at 0. A subtree covers consecutive places. */
record BinomialTree(int place, int size) {
    boolean isRoot() {
        return place == 0;
    }

    int parent() {
        return place - Integer.lowestOneBit(place);
    }

    /** From the smallest subtree to the largest. */
    List<Integer> children() {
        List<Integer> children = new ArrayList<>();
        for (int bit = 1; (place & bit) == 0 && place + bit < size; bit *= 2) {
            children.add(place + bit);
        }
        return children;
    }
}
