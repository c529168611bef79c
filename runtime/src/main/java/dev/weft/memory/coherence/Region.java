package dev.weft.memory.coherence;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.weft.engine.Kernel;
import dev.weft.trace.Counters;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One node's part of a shared array: addresses for all of it, and a table of what its threads may do to each page. */
public final class Region {
    public static final byte NONE = 0;
    public static final byte READ = 1;
    public static final byte WRITE = 2;

    private static final long HUGE_PAGE = 2 << 20;

    public final RegionSpec spec;
    public final long base;
    public final int pageShift;
    /** Threads read it without the mutex; {@link SafePoints} says when they have seen a change. */
    public final byte[] rights;

    public final Counters counters = new Counters();
    /** The typed array through which this node's threads use the region. */
    public volatile @Nullable Object shell;

    final int elementShift;
    final @Nullable Page[] pages;
    long pinCount;
    long closedAt;

    private final int nodes;
    private final long reserved;
    private final long reservedBytes;
    /** Two ints a page, all pins and write pins, in memory that exists only where it is touched. */
    private final long pins;

    private volatile boolean closed;

    Region(RegionSpec spec, int self, int nodes) {
        this.spec = spec;
        this.nodes = nodes;
        pageShift = spec.pageShift();
        elementShift = spec.type().shift();
        rights = new byte[spec.pages()];
        pages = new Page[rights.length];
        long bytes = (long) rights.length << pageShift;
        long slack = bytes < HUGE_PAGE ? 0 : 2 * HUGE_PAGE;
        reservedBytes = bytes + slack + 8L * rights.length + 8;
        reserved = Kernel.reserve(reservedBytes);
        base = slack == 0 ? reserved : (reserved + HUGE_PAGE - 1) & -HUGE_PAGE;
        pins = base + bytes;
        for (int page = 0; page < rights.length; page++) {
            rights[page] = home(page) == self ? WRITE : NONE;
        }
        if (spec.home() != RegionSpec.ROUND_ROBIN && spec.homeBytes(self, nodes) >= HUGE_PAGE) {
            long first = spec.home() == RegionSpec.BLOCKS ? spec.firstOfBlock(self, nodes) : 0;
            Kernel.preferHugePages(base + (first << pageShift), spec.homeBytes(self, nodes));
        }
    }

    public int home(int page) {
        return switch (spec.home()) {
            case RegionSpec.BLOCKS -> (int) ((long) page * nodes / rights.length);
            case RegionSpec.ROUND_ROBIN -> page % nodes;
            default -> spec.home();
        };
    }

    public int pageOf(long offset) {
        return (int) (offset >>> pageShift);
    }

    int pageBytes() {
        return 1 << pageShift;
    }

    public boolean grants(int first, int last, byte right) {
        for (int page = first; page <= last; page++) {
            if (rights[page] < right) {
                return false;
            }
        }
        return true;
    }

    /** Adds a pin to each page of a range, or with a change of -1 takes one away. */
    public void pin(int first, int last, byte right, int change) {
        pinCount += change;
        if (closed) {
            return; // the tables may be gone
        }
        for (long at = pins + 8L * first; at <= pins + 8L * last; at += 8) {
            MEMORY.set(JAVA_INT, at, MEMORY.get(JAVA_INT, at) + change);
            if (right == WRITE) {
                MEMORY.set(JAVA_INT, at + 4, MEMORY.get(JAVA_INT, at + 4) + change);
            }
        }
    }

    boolean isPinned(int page, byte right) {
        return pinCount > 0 && MEMORY.get(JAVA_INT, pins + 8L * page + (right == WRITE ? 4 : 0)) > 0;
    }

    public boolean isClosed() {
        return closed;
    }

    void close() {
        closed = true;
        Arrays.fill(rights, NONE);
    }

    void free() {
        Kernel.unreserve(reserved, reservedBytes);
    }
}
