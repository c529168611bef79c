package dev.weft.apps.kernels.lu;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.weft.memory.Layout;
import dev.weft.memory.Policy;
import dev.weft.memory.SharedDoubles;
import dev.weft.memory.SharedLongs;
import dev.weft.message.Communicator;
import dev.weft.message.Span;
import dev.weft.team.Team;
import java.lang.foreign.MemorySegment;

/** How a band hands its carries to the next one in a sweep, stage by stage. */
interface Pipeline {
    /** Waits for the previous band's next part of the edge, which starts so many bytes into it. */
    void take(Sweep sweep, long offset, MemorySegment part);

    void give(Sweep sweep, long offset, MemorySegment part);

    /** About how many points can be relaxed in the time that one hand-over takes. */
    int pointsPerHandOver();

    /** The message style. */
    record Messages(Communicator world) implements Pipeline {
        private static final int TAG = 1;

        @Override
        public int pointsPerHandOver() {
            return 500;
        }

        @Override
        public void take(Sweep sweep, long offset, MemorySegment part) {
            world.recv(Span.of(part, JAVA_DOUBLE), world.rank() - sweep.sign, TAG);
        }

        @Override
        public void give(Sweep sweep, long offset, MemorySegment part) {
            world.send(Span.of(part, JAVA_DOUBLE), world.rank() + sweep.sign, TAG);
        }
    }

    /**
     * The memory style, as in NPB's OpenMP version: write, flush, raise a flag, and flush again, while the next thread
     * spins on the flag. A flag counts the parts given, and has one writer. An edge is written once in a step, so the
     * step's barrier keeps a writer from overtaking its reader.
     */
    final class Flushes implements Pipeline {
        private static final int CELLS_IN_PAGE = 512;

        private final Team team;
        private final SharedDoubles edges;
        private final SharedLongs flags;
        private final long[] given = new long[2];
        private final long[] taken = new long[2];

        Flushes(Team team, SharedDoubles edges, SharedLongs flags) {
            this.team = team;
            this.edges = edges;
            this.flags = flags;
        }

        /** Whole pages for each thread and sweep, so that a page has one writer, who is its home, and one reader. */
        static Layout layout(int threads, long bytes) {
            return Layout.of(threads, 2, Math.ceilDiv(bytes / Grid.CELL, CELLS_IN_PAGE) * CELLS_IN_PAGE)
                    .policy(Policy.UPDATE);
        }

        @Override
        public void take(Sweep sweep, long offset, MemorySegment part) {
            int giver = team.id() - sweep.sign;
            long flag = flags.index(giver, sweep.ordinal(), 0);
            long wanted = ++taken[sweep.ordinal()];
            while (flags.get(flag) < wanted) {
                team.flush(flags);
            }
            team.flush(edges);
            part.copyFrom(edges.read(edges.index(giver, sweep.ordinal(), offset / Grid.CELL), cells(part))
                    .segment());
        }

        @Override
        public void give(Sweep sweep, long offset, MemorySegment part) {
            edges.write(edges.index(team.id(), sweep.ordinal(), offset / Grid.CELL), cells(part))
                    .segment()
                    .copyFrom(part);
            team.flush(edges);
            flags.set(flags.index(team.id(), sweep.ordinal(), 0), ++given[sweep.ordinal()]);
            team.flush(flags);
        }

        @Override
        public int pointsPerHandOver() {
            return 2000;
        }

        private static int cells(MemorySegment part) {
            return (int) (part.byteSize() / Grid.CELL);
        }
    }
}
