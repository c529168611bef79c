package dev.weft.apps.kernels;

/** A worker's contiguous part of a range of indices. {@code to} is exclusive. */
public record Share(int from, int to) {
    /** As a team's static schedule deals them. */
    public static Share of(int from, int to, int worker, int workers) {
        int each = (to - from) / workers;
        int extra = (to - from) % workers;
        int first = from + each * worker + Math.min(worker, extra);
        return new Share(first, first + each + (worker < extra ? 1 : 0));
    }

    /** The same, among only so many workers that each has at least {@code least} indices. The others get none. */
    public static Share ofAtLeast(int least, int from, int to, int worker, int workers) {
        int busy = Math.min(workers, (to - from) / least);
        return worker < busy ? of(from, to, worker, busy) : new Share(to, to);
    }

    public int count() {
        return to - from;
    }
}
