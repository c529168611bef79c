package dev.weft.system.contract;

import static dev.weft.message.Communicator.NULL_RANK;
import static dev.weft.system.contract.Contract.next;
import static dev.weft.system.contract.Contract.previous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.message.Cartesian;
import dev.weft.message.Communicator;
import dev.weft.message.Group;
import dev.weft.message.Request;
import dev.weft.message.Span;
import dev.weft.message.Topology;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

final class CommunicatorCases {
    private CommunicatorCases() {}

    static void aSplitOrdersRanksByKey(Communicator ranks) {
        try (Communicator part = ranks.split(ranks.rank() % 2, -ranks.rank())) {
            assertThat(part.allgatherObject(ranks.rank(), Integer.class))
                    .isEqualTo(ranks.rank() == 1 ? List.of(1) : List.of(2, 0));
            assertThat(part.sendrecv(Span.EMPTY, next(part), Span.EMPTY, Communicator.ANY_SOURCE, 0)
                            .source())
                    .isEqualTo(previous(part));
        }
    }

    static void aDuplicateKeepsItsMessagesApart(Communicator ranks) {
        try (Communicator twin = ranks.dup()) {
            Request send = twin.isend(Span.of(new int[] {1}), next(ranks), 0);
            int[] into = new int[1];
            ranks.sendrecv(Span.of(new int[] {2}), next(ranks), Span.of(into), previous(ranks), 0);
            assertThat(into).containsExactly(2);
            twin.recv(Span.of(into), previous(ranks), 0);
            assertThat(into).containsExactly(1);
            send.await();
        }
    }

    static void ranksOfOneHostFindEachOther(Communicator ranks) {
        List<String> names = ranks.allgatherObject(ranks.hostName(), String.class);
        try (Communicator host = ranks.splitByHost()) {
            assertThat(host.size()).isEqualTo(Collections.frequency(names, ranks.hostName()));
            assertThat(host.allgatherObject(host.hostName(), String.class)).containsOnly(ranks.hostName());
        }
    }

    static void theClockCountsSeconds(Communicator ranks) throws InterruptedException {
        double before = ranks.wtime();
        Thread.sleep(20);
        assertThat(ranks.wtime() - before).isBetween(0.019, 19.0);
    }

    static void groupsMakeCommunicators(Communicator ranks) {
        Group all = ranks.group();
        Group ends = all.include(2, 0);
        assertThat(all.exclude(1)).isEqualTo(all.intersection(ends)).isNotEqualTo(ends);
        assertThat(ends.union(all)).isEqualTo(all.include(2, 0, 1));
        assertThat(all.difference(ends)).isEqualTo(all.include(1));
        assertThat(IntStream.range(0, 3).map(rank -> all.translate(rank, ends))).containsExactly(1, NULL_RANK, 0);
        Optional<Communicator> made = ranks.create(ends);
        assertThat(made.isPresent()).isEqualTo(ranks.rank() != 1);
        made.ifPresent(pair -> {
            assertThat(pair.group()).isEqualTo(ends);
            assertThat(pair.rank()).isEqualTo(ends.rank());
            assertThat(pair.allgatherObject(ranks.rank(), Integer.class)).containsExactly(2, 0);
            assertThatThrownBy(() -> pair.create(all)).hasMessageContaining("not in this communicator");
            pair.close();
        });
        assertThatThrownBy(() -> all.include(0, 0)).hasMessageContaining("twice");
        assertThatThrownBy(() -> all.exclude(3)).hasMessageContaining("3 is no rank");
    }

    static void aGridShiftsAndExchangesWithNeighbours(Communicator ranks) {
        int rank = ranks.rank();
        try (Cartesian grid = ranks.cartesian(new int[] {0, 1}, new boolean[] {false, true})) {
            int below = rank == 0 ? NULL_RANK : rank - 1;
            int above = rank == 2 ? NULL_RANK : rank + 1;
            assertThat(grid.dimensions()).containsExactly(3, 1);
            assertThat(grid.coordinates()).containsExactly(rank, 0);
            assertThat(grid.rankAt(2, -5)).isEqualTo(2);
            assertThat(grid.shift(0, 1)).isEqualTo(new Cartesian.Shift(below, above));
            // Across the dimension of one, a rank is both of its own neighbours.
            int[] faces = {10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3};
            int[] halo = {-1, -1, -1, -1};
            grid.neighborAlltoall(Span.of(faces), Span.of(halo));
            assertThat(halo)
                    .containsExactly(rank == 0 ? -1 : 10 * below + 1, rank == 2 ? -1 : 10 * above, faces[3], faces[2]);
            try (Cartesian row = grid.sub(false, true)) {
                assertThat(row.communicator().size()).isEqualTo(1);
                assertThat(row.shift(0, 1)).isEqualTo(new Cartesian.Shift(0, 0));
            }
        }
        assertThatThrownBy(() -> ranks.cartesian(new int[] {2, 0}, new boolean[2]))
                .hasMessageContaining("3 ranks");
    }

    static void aGraphExchangesAlongItsEdges(Communicator ranks) {
        int[][] sources = {{1, 2}, {0}, {}};
        int[][] destinations = {{1}, {0}, {0}};
        int rank = ranks.rank();
        try (Topology graph = ranks.graph(sources[rank], destinations[rank])) {
            int[] heard = new int[sources[rank].length];
            graph.ineighborAllgather(Span.of(new int[] {rank}), Span.of(heard)).await();
            assertThat(heard).isEqualTo(sources[rank]);
            int[] lengths = Arrays.stream(sources[rank]).map(from -> from + 1).toArray();
            int[] into = new int[Arrays.stream(lengths).sum()];
            int[] data = IntStream.rangeClosed(0, rank).map(i -> 10 * rank + i).toArray();
            graph.neighborAlltoallv(Span.of(data), new int[] {rank + 1}, Span.of(into), lengths);
            assertThat(into).isEqualTo(new int[][] {{10, 11, 20, 21, 22}, {0}, {}}[rank]);
        }
        assertThatThrownBy(() -> ranks.graph(new int[] {next(ranks)}, new int[] {next(ranks)}))
                .hasMessageContaining("as a source");
    }
}
