package dev.weft.apps.kernels;

import static dev.weft.message.Communicator.NULL_RANK;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.weft.memory.SharedDoubles;
import dev.weft.message.Communicator;
import dev.weft.message.Request;
import dev.weft.message.Span;
import dev.weft.team.Team;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A grid of doubles that workers divide by rows. Each writes its own band, and reads a halo of its neighbours' rows.
 * Row numbers are those of the whole grid, and {@code to} is exclusive. A segment lasts until the next synchronisation.
 */
public interface Rows {
    MemorySegment read(int from, int to);

    MemorySegment write(int from, int to);

    /** Makes the rows that each worker has written visible in the halos of the others. */
    void publish();

    /** The memory style: views of a shared array, and a barrier. */
    record Shared(Team team, SharedDoubles array, int length) implements Rows {
        @Override
        public MemorySegment read(int from, int to) {
            return array.read((long) from * length, Math.multiplyExact(to - from, length))
                    .segment();
        }

        @Override
        public MemorySegment write(int from, int to) {
            return array.write((long) from * length, Math.multiplyExact(to - from, length))
                    .segment();
        }

        @Override
        public void publish() {
            team.barrier();
        }
    }

    /** The message style: a private band with ghost rows, and an exchange with each neighbour. */
    final class Private implements Rows {
        private static final int ALIGNMENT = 4096;
        private static final int TAG = 0;

        private final Communicator world;
        private final Share band;
        private final int halo;
        private final long rowBytes;
        private final MemorySegment memory;
        private final int below;
        private final int above;

        /** The bands cover all but {@code halo} rows at each end of the grid, and none but an empty one is narrower. */
        public Private(Communicator world, Arena arena, int rows, int length, Share band, int halo) {
            this.world = world;
            this.band = band;
            this.halo = halo;
            rowBytes = (long) length * Double.BYTES;
            memory = arena.allocate((band.count() + 2L * halo) * rowBytes, ALIGNMENT);
            below = band.from() > halo ? world.rank() - 1 : NULL_RANK;
            above = band.to() < rows - halo ? world.rank() + 1 : NULL_RANK;
        }

        @Override
        public MemorySegment read(int from, int to) {
            return memory.asSlice((from - band.from() + halo) * rowBytes, (to - from) * rowBytes);
        }

        @Override
        public MemorySegment write(int from, int to) {
            return read(from, to);
        }

        @Override
        public void publish() {
            if (band.count() == 0) {
                return;
            }
            Request[] requests = {
                world.irecv(edge(band.from() - halo), below, TAG),
                world.irecv(edge(band.to()), above, TAG),
                world.isend(edge(band.from()), below, TAG),
                world.isend(edge(band.to() - halo), above, TAG)
            };
            for (Request request : requests) {
                request.await();
            }
        }

        private Span edge(int from) {
            return Span.of(read(from, from + halo), JAVA_DOUBLE);
        }
    }
}
