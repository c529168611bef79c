package dev.weft.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a communicator's ranks share a host. The first question is a collective, and its answer is kept. */
final class Hosts {
    private static final int NAME_BYTES = 256;

    private final Communicator ranks;
    private int @Nullable [] leaders;

    Hosts(Communicator ranks) {
        this.ranks = ranks;
    }

    boolean areKnown() {
        return leaders != null;
    }

    /** For each rank, the lowest rank on its host. */
    int[] leaders() {
        if (leaders == null) {
            byte[] names = new byte[NAME_BYTES * ranks.size()];
            ranks.allgather(Span.of(Arrays.copyOf(ranks.hostName().getBytes(UTF_8), NAME_BYTES)), Span.of(names));
            Map<String, Integer> first = new HashMap<>();
            leaders = IntStream.range(0, ranks.size())
                    .map(rank ->
                            first.computeIfAbsent(new String(names, rank * NAME_BYTES, NAME_BYTES, UTF_8), _ -> rank))
                    .toArray();
        }
        return leaders;
    }

    /** Whether there are several hosts, and one of them has several ranks. */
    boolean haveTwoLevels() {
        long count = Arrays.stream(leaders()).distinct().count();
        return count > 1 && count < ranks.size();
    }
}
