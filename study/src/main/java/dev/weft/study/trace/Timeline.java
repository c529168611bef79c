package dev.weft.study.trace;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A trace as the page's script draws it. A lane holds the slices of one thread at one depth, which never overlap.
 * Numbers are packed seven bits to a byte, low bits first, and then in Base64.
 *
 * @param arrows for each: its start less that of the one before, its duration, and the indices of its two threads
 * @param shortest slices shorter than this many nanoseconds are left out
 */
record Timeline(long duration, List<Style> styles, List<Row> rows, String arrows, long shortest) {
    static final int MOST_SLICES = 2_000_000;
    static final int MOST_THREADS = 128;

    private static final int DEEPEST = 6;

    /** What slices of one kind and name have in common. */
    record Style(String name, String kind, String colour) {}

    /** Each lane has, for each slice: the gap before it, its duration, its style, its peer plus 1, and its amount. */
    record Row(String label, List<String> lanes) {}

    private static final class Packed extends ByteArrayOutputStream {
        long time;

        void put(long... numbers) {
            for (long number : numbers) {
                long rest = Math.max(0, number);
                for (; rest >= 128; rest >>>= 7) {
                    write((int) rest | 128);
                }
                write((int) rest);
            }
        }

        String base64() {
            return Base64.getEncoder().encodeToString(toByteArray());
        }
    }

    static Timeline of(Trace trace) {
        List<Track> tracks = trace.tracks().stream().limit(MOST_THREADS).toList();
        long shortest = shortestKept(tracks);
        Map<Style, Integer> styles = new LinkedHashMap<>();
        List<Row> rows =
                tracks.stream().map(track -> row(track, shortest, styles)).toList();
        return new Timeline(trace.duration(), List.copyOf(styles.keySet()), rows, arrows(trace, tracks), shortest);
    }

    private static long shortestKept(List<Track> tracks) {
        long[] durations = tracks.stream()
                .flatMap(track -> track.slices.stream())
                .mapToLong(Slice::duration)
                .toArray();
        if (durations.length <= MOST_SLICES) {
            return 0;
        }
        Arrays.sort(durations);
        return durations[durations.length - MOST_SLICES] + 1;
    }

    private static Row row(Track track, long shortest, Map<Style, Integer> styles) {
        List<Packed> lanes = new ArrayList<>();
        track.walk((slice, enclosing) -> {
            if (slice.duration() >= shortest && enclosing.size() < DEEPEST) {
                while (lanes.size() <= enclosing.size()) {
                    lanes.add(new Packed());
                }
                Packed lane = lanes.get(enclosing.size());
                int style = styles.computeIfAbsent(styleOf(slice), _ -> styles.size());
                lane.put(slice.start() - lane.time, slice.duration(), style, slice.peer() + 1L, slice.amount());
                lane.time = slice.end();
            }
        });
        return new Row(track.label(), lanes.stream().map(Packed::base64).toList());
    }

    private static Style styleOf(Slice slice) {
        String colour = switch (slice.kind()) {
            case PHASE -> "#7b3294";
            case FAILURE -> "#c00000";
            case CHANGE -> Activity.MEMORY.colour;
            default -> Activity.of(slice.kind(), Activity.COMPUTING, true).colour;
        };
        return new Style(slice.name(), slice.kind().name().toLowerCase(Locale.ROOT), colour);
    }

    private static String arrows(Trace trace, List<Track> tracks) {
        Packed packed = new Packed();
        trace.arrows().stream()
                .sorted(Comparator.comparingLong(Trace.Arrow::sent))
                .limit(MOST_SLICES / 2)
                .forEachOrdered(arrow -> {
                    int from = tracks.indexOf(arrow.from());
                    int to = tracks.indexOf(arrow.to());
                    if (from >= 0 && to >= 0) {
                        packed.put(arrow.sent() - packed.time, arrow.received() - arrow.sent(), from, to);
                        packed.time = arrow.sent();
                    }
                });
        return packed.base64();
    }
}
