package dev.weft.study.model.topology;

/**
 * The least total capacity across a cut of the nodes into halves.
 *
 * @param capacity that of the best cut found
 * @param atLeast what every such cut is proved to have
 */
public record Bisection(double capacity, double atLeast) {
    public boolean isExact() {
        return atLeast >= capacity * (1 - 1e-9);
    }
}
