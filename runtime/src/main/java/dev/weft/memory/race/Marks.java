package dev.weft.memory.race;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Which of a block's 512 elements a thread has read, or written, in one interval, and from which lines. */
final class Marks {
    static final int SHIFT = 9;
    static final int ELEMENTS = 1 << SHIFT;

    private static final int WORDS = ELEMENTS / Long.SIZE;

    /** The line that first used an element. */
    private record Site(int element, String line) {}

    final int array;
    final long block;
    final boolean written;

    private final long[] bits = new long[WORDS];
    private final List<Site> sites = new ArrayList<>(2);

    Marks(int array, long block, boolean written) {
        this.array = array;
        this.block = block;
        this.written = written;
    }

    /** Returns whether the element is new here. */
    boolean add(int element) {
        long before = bits[element >> 6];
        bits[element >> 6] = before | 1L << element;
        return (before & 1L << element) == 0;
    }

    private boolean has(int element) {
        return element >= 0 && element < ELEMENTS && (bits[element >> 6] & 1L << element) != 0;
    }

    boolean touchesRun(int element) {
        return has(element - 1) || has(element + 1);
    }

    void addSite(int element, String line) {
        sites.add(new Site(element, line));
    }

    int siteCount() {
        return sites.size();
    }

    /** Such as "at Heat.java:23". Lines cost microseconds, so in a long loop only some elements have their own. */
    String place(int element) {
        return sites.stream()
                .min(Comparator.comparingInt(
                        site -> site.element() <= element ? element - site.element() : ELEMENTS + site.element()))
                .map(site -> (site.element() == element ? "at " : "at or near ") + site.line())
                .orElse("at an unknown line");
    }

    /** The first element that both have, or -1. */
    int firstShared(Marks other) {
        for (int word = 0; word < WORDS; word++) {
            long shared = bits[word] & other.bits[word];
            if (shared != 0) {
                return Long.SIZE * word + Long.numberOfTrailingZeros(shared);
            }
        }
        return -1;
    }

    /** Forgets the other's elements, and returns whether none is left. */
    boolean subtract(Marks other) {
        long left = 0;
        for (int word = 0; word < WORDS; word++) {
            bits[word] &= ~other.bits[word];
            left |= bits[word];
        }
        return left == 0;
    }

    int count() {
        return Arrays.stream(bits).mapToInt(Long::bitCount).sum();
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(array);
        out.writeLong(block);
        out.writeBoolean(written);
        for (long word : bits) {
            out.writeLong(word);
        }
        out.writeShort(sites.size());
        for (Site site : sites) {
            out.writeShort(site.element());
            out.writeUTF(site.line());
        }
    }

    static Marks read(DataInputStream in) throws IOException {
        Marks marks = new Marks(in.readInt(), in.readLong(), in.readBoolean());
        for (int word = 0; word < WORDS; word++) {
            marks.bits[word] = in.readLong();
        }
        for (int left = in.readShort(); left > 0; left--) {
            marks.addSite(in.readShort(), in.readUTF().intern());
        }
        return marks;
    }
}
