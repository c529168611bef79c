package dev.weft.memory;

import dev.weft.engine.ElementType;
import dev.weft.memory.coherence.RegionSpec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a shared array, and how it is spread over the nodes: {@code Layout.of(rows, columns).homedOn(0)}.
 * By default, pages of 4 KiB have their homes in contiguous blocks, under the adaptive policy.
 */
public final class Layout {
    private static final int SMALLEST_PAGE = 4 << 10;
    private static final int LARGEST_PAGE = 16 << 20;

    private final long[] shape;
    private final int pageBytes;
    private final int home;
    private final Policy policy;
    private final @Nullable String name;

    private Layout(long[] shape, int pageBytes, int home, Policy policy, @Nullable String name) {
        this.shape = shape;
        this.pageBytes = pageBytes;
        this.home = home;
        this.policy = policy;
        this.name = name;
    }

    /** One, two or three extents. The last index runs fastest. */
    public static Layout of(long... shape) {
        if (shape.length < 1 || shape.length > 3 || Arrays.stream(shape).anyMatch(extent -> extent < 0)) {
            throw new IllegalArgumentException(
                    "an array has one to three extents, none negative, not " + Arrays.toString(shape));
        }
        return new Layout(shape.clone(), SMALLEST_PAGE, RegionSpec.BLOCKS, Policy.ADAPTIVE, null);
    }

    /** A power of two from 4 KiB to 16 MiB. */
    public Layout pageBytes(int bytes) {
        if (bytes < SMALLEST_PAGE || bytes > LARGEST_PAGE || Integer.bitCount(bytes) != 1) {
            throw new IllegalArgumentException(
                    "a page is a power of two from 4096 to " + LARGEST_PAGE + " bytes, not " + bytes);
        }
        return new Layout(shape, bytes, home, policy, name);
    }

    /** Deals the pages' homes to the nodes in turn. */
    public Layout roundRobin() {
        return new Layout(shape, pageBytes, RegionSpec.ROUND_ROBIN, policy, name);
    }

    public Layout homedOn(int node) {
        if (node < 0) {
            throw new IllegalArgumentException("there is no node " + node);
        }
        return new Layout(shape, pageBytes, node, policy, name);
    }

    public Layout policy(Policy policy) {
        return new Layout(shape, pageBytes, home, policy, name);
    }

    /** The name that errors and statistics use. */
    public Layout named(String name) {
        return new Layout(shape, pageBytes, home, policy, name);
    }

    RegionSpec specify(int id, ElementType type, int nodes) {
        if (home >= nodes) {
            throw new IllegalArgumentException("there is no node " + home + " in a cluster of " + nodes);
        }
        double bytes = Arrays.stream(shape).asDoubleStream().reduce(1 << type.shift(), (a, b) -> a * b);
        if (bytes / pageBytes > 1 << 30) {
            throw new IllegalArgumentException("a shared array of " + Arrays.toString(shape) + " " + type
                    + "s is too large:" + " it would have over 2^30 pages of " + pageBytes + " bytes");
        }
        String label = name != null ? name : type + "s#" + (id / nodes + 1) + (id % nodes == 0 ? "" : "." + id % nodes);
        return new RegionSpec(id, label, type, shape, Integer.numberOfTrailingZeros(pageBytes), home, policy.patience);
    }
}
