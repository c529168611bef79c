package dev.weft.common.fft;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Batches of complex Fourier transforms of one length, in place and unscaled. Element j of transform b is at index
 * {@code offset + j * stride + b} of a real and an imaginary array, so vectors run across the batch: one call transforms
 * the columns of a row-major matrix. A stride that is a large power of two fights the cache; pad it by one vector.
 *
 * <p>Any length works, but a prime factor p above 5 costs p operations per element: see {@link #goodLength}. An
 * instance holds work space, so each thread needs its own.
 *
 * @param <A> the type of the arrays
 */
public abstract sealed class Fft<A> permits DoubleFft, FloatFft {
    private static final int LONGEST = 1 << 24;
    /** Spare vectors, which keep arrays that are allocated in a row off the same sets of the cache. */
    private static final int SLACK = 9;

    private final int length;
    private final int lanes;
    private final Pass[] passes;
    private final List<A> turns;
    /** Real and imaginary arrays, one vector wide: two pairs for the passes to take in turn, and one for a batch's end. */
    private final List<A> work;

    Fft(int length, int lanes, IntFunction<A> allocate, Function<double[], A> convert) {
        this.length = checked(length);
        this.lanes = lanes;
        passes = Pass.of(length).toArray(Pass[]::new);
        turns = Arrays.stream(passes).map(Pass::turns).map(convert).toList();
        work = Stream.generate(() -> allocate.apply((length + SLACK) * lanes))
                .limit(6)
                .toList();
    }

    /** The smallest length from this one up that has no prime factor above 5. */
    public static int goodLength(int least) {
        for (int length = checked(least); ; length++) {
            int rest = length;
            for (int factor = 2; factor <= 5; factor++) {
                while (rest % factor == 0) {
                    rest /= factor;
                }
            }
            if (rest == 1) {
                return length;
            }
        }
    }

    private static int checked(int length) {
        if (length < 1 || length > LONGEST) {
            throw new IllegalArgumentException("a transform's length is 1 to " + LONGEST + ", not " + length);
        }
        return length;
    }

    public final int length() {
        return length;
    }

    /** X(k) is the sum of x(j) exp(-2 pi i j k / length). */
    public final void forward(A re, A im, int offset, int stride, int batch) {
        if (batch < 0 || batch > stride) {
            throw new IllegalArgumentException("a batch of " + batch + " does not fit a stride of " + stride);
        }
        int whole = batch - batch % lanes;
        for (int b = 0; b < whole; b += lanes) {
            strip(re, im, offset + b, stride);
        }
        if (whole < batch) {
            copy(re, offset + whole, stride, work.get(4), 0, lanes, batch - whole);
            copy(im, offset + whole, stride, work.get(5), 0, lanes, batch - whole);
            strip(work.get(4), work.get(5), 0, lanes);
            copy(work.get(4), 0, lanes, re, offset + whole, stride, batch - whole);
            copy(work.get(5), 0, lanes, im, offset + whole, stride, batch - whole);
        }
    }

    /** As {@link #forward} with the opposite sign. The two in a row multiply the data by the length. */
    public final void inverse(A re, A im, int offset, int stride, int batch) {
        forward(/* re= */ im, /* im= */ re, offset, stride, batch);
    }

    /** Takes one vector of transforms through all passes while it is in the nearest cache. */
    private void strip(A re, A im, int offset, int stride) {
        for (int i = 0; i < passes.length; i++) {
            boolean first = i == 0;
            boolean last = i == passes.length - 1;
            int to = 2 * (i % 2);
            apply(
                    passes[i],
                    turns.get(i),
                    first ? re : work.get(2 - to),
                    first ? im : work.get(3 - to),
                    first ? offset : 0,
                    first ? stride : lanes,
                    last ? re : work.get(to),
                    last ? im : work.get(to + 1),
                    last ? offset : 0,
                    last ? stride : lanes);
        }
    }

    private void copy(A source, int from, int stride, A target, int to, int toStride, int count) {
        for (int j = 0; j < length; j++) {
            System.arraycopy(source, from + j * stride, target, to + j * toStride, count);
        }
    }

    abstract void apply(Pass pass, A turns, A re, A im, int from, int stride, A toRe, A toIm, int to, int toStride);
}
