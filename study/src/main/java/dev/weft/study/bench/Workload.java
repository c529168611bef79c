package dev.weft.study.bench;

/** Something to time. All ranks call each method together. */
public interface Workload {
    void run(int times);

    /** Runs it once more on known data, and throws {@link IllegalStateException} if any element of the result is wrong. */
    void check();

    /** How many operations one run holds. Times are given for one. */
    default int operations() {
        return 1;
    }
}
