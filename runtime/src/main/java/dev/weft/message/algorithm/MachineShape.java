package dev.weft.message.algorithm;

/** What a {@link Profile}'s choices depend on. {@code ranksOnHost} and {@code cores} are those of rank 0's host. */
public record MachineShape(String engine, int ranks, int ranksOnHost, int cores) {
    /** An engine goes by its library's name and version, if it has a library. */
    public MachineShape withLibrary(String library) {
        return library.isEmpty() ? this : new MachineShape(library, ranks, ranksOnHost, cores);
    }

    @Override
    public String toString() {
        return ranks + " ranks on " + (engine.contains(" ") ? engine : "the " + engine + " engine") + ", " + ranksOnHost
                + " to a host of " + cores + " cores";
    }
}
