package dev.weft.message.algorithm;

/** What a {@link Profile}'s choices depend on. {@code ranksOnHost} and {@code cores} are those of rank 0's host. */
public record MachineShape(String engine, int ranks, int ranksOnHost, int cores) {
    @Override
    public String toString() {
        return ranks + " ranks on the " + engine + " engine, " + ranksOnHost + " to a host of " + cores + " cores";
    }
}
