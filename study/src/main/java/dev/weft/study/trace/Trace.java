package dev.weft.study.trace;

import java.util.List;

/** A job's trace, in memory. */
record Trace(int nodes, List<Track> tracks, List<Arrow> arrows, long dropped) {
    /** A message, from the start of its send to the end of its receive. */
    record Arrow(Track from, long sent, Track to, long received) {}

    long events() {
        return tracks.stream().mapToLong(track -> track.slices.size()).sum();
    }

    long duration() {
        return tracks.stream()
                .flatMap(track -> track.slices.stream())
                .mapToLong(Slice::end)
                .max()
                .orElse(0);
    }
}
