package dev.weft.common.fft;

import jdk.incubator.vector.$Type$Vector;
import jdk.incubator.vector.VectorSpecies;

// A template, from which common/pom.xml makes DoubleFft and FloatFft.

/** The {@link Fft} of $type$s. The butterflies are written out, since a vector that crosses a call may be boxed. */
@SuppressWarnings("cast") // The casts round for floats.
public final class $Type$Fft extends Fft<$type$[]> {
    private static final VectorSpecies<$Type$> SPECIES = $Type$Vector.SPECIES_PREFERRED;
    /** Batches that are a multiple of this are the fastest. */
    public static final int LANES = SPECIES.length();

    private static final $type$ HALF = ($type$) 0.5;
    private static final $type$ SIN_45 = ($type$) Math.sqrt(0.5);
    private static final $type$ SIN_60 = ($type$) Math.sqrt(0.75);
    private static final $Type$Vector COS_72 = $Type$Vector.broadcast(SPECIES, ($type$) Math.cos(0.4 * Math.PI));
    private static final $Type$Vector SIN_72 = $Type$Vector.broadcast(SPECIES, ($type$) Math.sin(0.4 * Math.PI));
    private static final $Type$Vector COS_144 = $Type$Vector.broadcast(SPECIES, ($type$) Math.cos(0.8 * Math.PI));
    private static final $Type$Vector SIN_144 = $Type$Vector.broadcast(SPECIES, ($type$) Math.sin(0.8 * Math.PI));

    public $Type$Fft(int length) {
        super(length, LANES, $type$[]::new, $Type$Fft::rounded);
    }

    private static $type$[] rounded(double[] values) {
        $type$[] rounded = new $type$[values.length];
        for (int i = 0; i < values.length; i++) {
            rounded[i] = ($type$) values[i];
        }
        return rounded;
    }

    @Override
    void apply(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        switch (pass.radix()) {
            case 2 -> radix2(pass, turns, re, im, from, stride, toRe, toIm, to, toStride);
            case 3 -> radix3(pass, turns, re, im, from, stride, toRe, toIm, to, toStride);
            case 4 -> radix4(pass, turns, re, im, from, stride, toRe, toIm, to, toStride);
            case 5 -> radix5(pass, turns, re, im, from, stride, toRe, toIm, to, toStride);
            case 8 -> radix8(pass, turns, re, im, from, stride, toRe, toIm, to, toStride);
            default -> anyRadix(pass, turns, re, im, from, stride, toRe, toIm, to, toStride);
        }
    }

    private static void radix2(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        int gap = pass.butterflies() * stride;
        int toGap = pass.run() * toStride;
        for (int left = pass.butterflies(), q = 0, w = 0; left > 0; left--, from += stride, to += toStride) {
            var r0 = $Type$Vector.fromArray(SPECIES, re, from);
            var i0 = $Type$Vector.fromArray(SPECIES, im, from);
            var r1 = $Type$Vector.fromArray(SPECIES, re, from + gap);
            var i1 = $Type$Vector.fromArray(SPECIES, im, from + gap);
            r0.add(r1).intoArray(toRe, to);
            i0.add(i1).intoArray(toIm, to);
            var x = r0.sub(r1);
            var y = i0.sub(i1);
            var cos = $Type$Vector.broadcast(SPECIES, turns[w]);
            var sin = $Type$Vector.broadcast(SPECIES, turns[w + 1]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + toGap);
            if (++q == pass.run()) {
                q = 0;
                w += 2;
                to += toGap;
            }
        }
    }

    private static void radix3(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        int gap = pass.butterflies() * stride;
        int toGap = pass.run() * toStride;
        for (int left = pass.butterflies(), q = 0, w = 0; left > 0; left--, from += stride, to += toStride) {
            var r0 = $Type$Vector.fromArray(SPECIES, re, from);
            var i0 = $Type$Vector.fromArray(SPECIES, im, from);
            var r1 = $Type$Vector.fromArray(SPECIES, re, from + gap);
            var i1 = $Type$Vector.fromArray(SPECIES, im, from + gap);
            var r2 = $Type$Vector.fromArray(SPECIES, re, from + 2 * gap);
            var i2 = $Type$Vector.fromArray(SPECIES, im, from + 2 * gap);
            var sumRe = r1.add(r2);
            var sumIm = i1.add(i2);
            var difRe = r1.sub(r2);
            var difIm = i1.sub(i2);
            var midRe = r0.sub(sumRe.mul(HALF));
            var midIm = i0.sub(sumIm.mul(HALF));
            var sideRe = difRe.mul(SIN_60);
            var sideIm = difIm.mul(SIN_60);
            r0.add(sumRe).intoArray(toRe, to);
            i0.add(sumIm).intoArray(toIm, to);
            var x = midRe.add(sideIm);
            var y = midIm.sub(sideRe);
            var cos = $Type$Vector.broadcast(SPECIES, turns[w]);
            var sin = $Type$Vector.broadcast(SPECIES, turns[w + 1]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + toGap);
            x = midRe.sub(sideIm);
            y = midIm.add(sideRe);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 2]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 3]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 2 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 2 * toGap);
            if (++q == pass.run()) {
                q = 0;
                w += 4;
                to += 2 * toGap;
            }
        }
    }

    private static void radix4(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        int gap = pass.butterflies() * stride;
        int toGap = pass.run() * toStride;
        for (int left = pass.butterflies(), q = 0, w = 0; left > 0; left--, from += stride, to += toStride) {
            var r0 = $Type$Vector.fromArray(SPECIES, re, from);
            var i0 = $Type$Vector.fromArray(SPECIES, im, from);
            var r1 = $Type$Vector.fromArray(SPECIES, re, from + gap);
            var i1 = $Type$Vector.fromArray(SPECIES, im, from + gap);
            var r2 = $Type$Vector.fromArray(SPECIES, re, from + 2 * gap);
            var i2 = $Type$Vector.fromArray(SPECIES, im, from + 2 * gap);
            var r3 = $Type$Vector.fromArray(SPECIES, re, from + 3 * gap);
            var i3 = $Type$Vector.fromArray(SPECIES, im, from + 3 * gap);
            var sumRe0 = r0.add(r2);
            var sumIm0 = i0.add(i2);
            var difRe0 = r0.sub(r2);
            var difIm0 = i0.sub(i2);
            var sumRe1 = r1.add(r3);
            var sumIm1 = i1.add(i3);
            var difRe1 = r1.sub(r3);
            var difIm1 = i1.sub(i3);
            sumRe0.add(sumRe1).intoArray(toRe, to);
            sumIm0.add(sumIm1).intoArray(toIm, to);
            var x = sumRe0.sub(sumRe1);
            var y = sumIm0.sub(sumIm1);
            var cos = $Type$Vector.broadcast(SPECIES, turns[w + 2]);
            var sin = $Type$Vector.broadcast(SPECIES, turns[w + 3]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 2 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 2 * toGap);
            x = difRe0.add(difIm1);
            y = difIm0.sub(difRe1);
            cos = $Type$Vector.broadcast(SPECIES, turns[w]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 1]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + toGap);
            x = difRe0.sub(difIm1);
            y = difIm0.add(difRe1);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 4]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 5]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 3 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 3 * toGap);
            if (++q == pass.run()) {
                q = 0;
                w += 6;
                to += 3 * toGap;
            }
        }
    }

    private static void radix5(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        int gap = pass.butterflies() * stride;
        int toGap = pass.run() * toStride;
        for (int left = pass.butterflies(), q = 0, w = 0; left > 0; left--, from += stride, to += toStride) {
            var r0 = $Type$Vector.fromArray(SPECIES, re, from);
            var i0 = $Type$Vector.fromArray(SPECIES, im, from);
            var r1 = $Type$Vector.fromArray(SPECIES, re, from + gap);
            var i1 = $Type$Vector.fromArray(SPECIES, im, from + gap);
            var r2 = $Type$Vector.fromArray(SPECIES, re, from + 2 * gap);
            var i2 = $Type$Vector.fromArray(SPECIES, im, from + 2 * gap);
            var r3 = $Type$Vector.fromArray(SPECIES, re, from + 3 * gap);
            var i3 = $Type$Vector.fromArray(SPECIES, im, from + 3 * gap);
            var r4 = $Type$Vector.fromArray(SPECIES, re, from + 4 * gap);
            var i4 = $Type$Vector.fromArray(SPECIES, im, from + 4 * gap);
            var sumRe1 = r1.add(r4);
            var sumIm1 = i1.add(i4);
            var difRe1 = r1.sub(r4);
            var difIm1 = i1.sub(i4);
            var sumRe2 = r2.add(r3);
            var sumIm2 = i2.add(i3);
            var difRe2 = r2.sub(r3);
            var difIm2 = i2.sub(i3);
            r0.add(sumRe1).add(sumRe2).intoArray(toRe, to);
            i0.add(sumIm1).add(sumIm2).intoArray(toIm, to);
            var midRe1 = sumRe1.fma(COS_72, sumRe2.fma(COS_144, r0));
            var midIm1 = sumIm1.fma(COS_72, sumIm2.fma(COS_144, i0));
            var sideRe1 = difRe1.fma(SIN_72, difRe2.mul(SIN_144));
            var sideIm1 = difIm1.fma(SIN_72, difIm2.mul(SIN_144));
            var x = midRe1.add(sideIm1);
            var y = midIm1.sub(sideRe1);
            var cos = $Type$Vector.broadcast(SPECIES, turns[w]);
            var sin = $Type$Vector.broadcast(SPECIES, turns[w + 1]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + toGap);
            x = midRe1.sub(sideIm1);
            y = midIm1.add(sideRe1);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 6]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 7]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 4 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 4 * toGap);
            var midRe2 = sumRe1.fma(COS_144, sumRe2.fma(COS_72, r0));
            var midIm2 = sumIm1.fma(COS_144, sumIm2.fma(COS_72, i0));
            var sideRe2 = difRe1.mul(SIN_144).sub(difRe2.mul(SIN_72));
            var sideIm2 = difIm1.mul(SIN_144).sub(difIm2.mul(SIN_72));
            x = midRe2.add(sideIm2);
            y = midIm2.sub(sideRe2);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 2]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 3]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 2 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 2 * toGap);
            x = midRe2.sub(sideIm2);
            y = midIm2.add(sideRe2);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 4]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 5]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 3 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 3 * toGap);
            if (++q == pass.run()) {
                q = 0;
                w += 8;
                to += 4 * toGap;
            }
        }
    }

    private static void radix8(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        int gap = pass.butterflies() * stride;
        int toGap = pass.run() * toStride;
        for (int left = pass.butterflies(), q = 0, w = 0; left > 0; left--, from += stride, to += toStride) {
            var r0 = $Type$Vector.fromArray(SPECIES, re, from);
            var i0 = $Type$Vector.fromArray(SPECIES, im, from);
            var r1 = $Type$Vector.fromArray(SPECIES, re, from + gap);
            var i1 = $Type$Vector.fromArray(SPECIES, im, from + gap);
            var r2 = $Type$Vector.fromArray(SPECIES, re, from + 2 * gap);
            var i2 = $Type$Vector.fromArray(SPECIES, im, from + 2 * gap);
            var r3 = $Type$Vector.fromArray(SPECIES, re, from + 3 * gap);
            var i3 = $Type$Vector.fromArray(SPECIES, im, from + 3 * gap);
            var r4 = $Type$Vector.fromArray(SPECIES, re, from + 4 * gap);
            var i4 = $Type$Vector.fromArray(SPECIES, im, from + 4 * gap);
            var r5 = $Type$Vector.fromArray(SPECIES, re, from + 5 * gap);
            var i5 = $Type$Vector.fromArray(SPECIES, im, from + 5 * gap);
            var r6 = $Type$Vector.fromArray(SPECIES, re, from + 6 * gap);
            var i6 = $Type$Vector.fromArray(SPECIES, im, from + 6 * gap);
            var r7 = $Type$Vector.fromArray(SPECIES, re, from + 7 * gap);
            var i7 = $Type$Vector.fromArray(SPECIES, im, from + 7 * gap);
            var sumRe0 = r0.add(r4);
            var sumIm0 = i0.add(i4);
            var difRe0 = r0.sub(r4);
            var difIm0 = i0.sub(i4);
            var sumRe1 = r1.add(r5);
            var sumIm1 = i1.add(i5);
            var difRe1 = r1.sub(r5);
            var difIm1 = i1.sub(i5);
            var sumRe2 = r2.add(r6);
            var sumIm2 = i2.add(i6);
            var difRe2 = r2.sub(r6);
            var difIm2 = i2.sub(i6);
            var sumRe3 = r3.add(r7);
            var sumIm3 = i3.add(i7);
            var difRe3 = r3.sub(r7);
            var difIm3 = i3.sub(i7);
            // The even outputs are a transform of the four sums.
            var aRe = sumRe0.add(sumRe2);
            var aIm = sumIm0.add(sumIm2);
            var bRe = sumRe0.sub(sumRe2);
            var bIm = sumIm0.sub(sumIm2);
            var cRe = sumRe1.add(sumRe3);
            var cIm = sumIm1.add(sumIm3);
            var dRe = sumRe1.sub(sumRe3);
            var dIm = sumIm1.sub(sumIm3);
            aRe.add(cRe).intoArray(toRe, to);
            aIm.add(cIm).intoArray(toIm, to);
            var x = aRe.sub(cRe);
            var y = aIm.sub(cIm);
            var cos = $Type$Vector.broadcast(SPECIES, turns[w + 6]);
            var sin = $Type$Vector.broadcast(SPECIES, turns[w + 7]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 4 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 4 * toGap);
            x = bRe.add(dIm);
            y = bIm.sub(dRe);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 2]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 3]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 2 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 2 * toGap);
            x = bRe.sub(dIm);
            y = bIm.add(dRe);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 10]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 11]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 6 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 6 * toGap);
            // The odd ones are a transform of the differences, each an eighth of a turn behind the last.
            var eRe = difRe0.add(difIm2);
            var eIm = difIm0.sub(difRe2);
            var fRe = difRe0.sub(difIm2);
            var fIm = difIm0.add(difRe2);
            var pRe = difRe1.add(difIm3);
            var pIm = difIm1.sub(difRe3);
            var qRe = difRe1.sub(difIm3);
            var qIm = difIm1.add(difRe3);
            var gRe = pRe.add(pIm).mul(SIN_45);
            var gIm = pIm.sub(pRe).mul(SIN_45);
            var hRe = qRe.add(qIm).mul(SIN_45);
            var hIm = qIm.sub(qRe).mul(SIN_45);
            x = eRe.add(gRe);
            y = eIm.add(gIm);
            cos = $Type$Vector.broadcast(SPECIES, turns[w]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 1]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + toGap);
            x = eRe.sub(gRe);
            y = eIm.sub(gIm);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 8]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 9]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 5 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 5 * toGap);
            x = fRe.add(hIm);
            y = fIm.sub(hRe);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 4]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 5]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 3 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 3 * toGap);
            x = fRe.sub(hIm);
            y = fIm.add(hRe);
            cos = $Type$Vector.broadcast(SPECIES, turns[w + 12]);
            sin = $Type$Vector.broadcast(SPECIES, turns[w + 13]);
            x.fma(cos, y.mul(sin)).intoArray(toRe, to + 7 * toGap);
            y.mul(cos).sub(x.mul(sin)).intoArray(toIm, to + 7 * toGap);
            if (++q == pass.run()) {
                q = 0;
                w += 14;
                to += 7 * toGap;
            }
        }
    }

    private static void anyRadix(
            Pass pass,
            $type$[] turns,
            $type$[] re,
            $type$[] im,
            int from,
            int stride,
            $type$[] toRe,
            $type$[] toIm,
            int to,
            int toStride) {
        int radix = pass.radix();
        int length = radix * pass.butterflies();
        for (int output = 0; output < length; output++) {
            int k = output / pass.run() % radix;
            int first = output / pass.run() / radix * pass.run();
            var x = $Type$Vector.zero(SPECIES);
            var y = x;
            for (int j = 0, w = first * k; j < radix; j++) {
                int at = from + (first + output % pass.run() + j * pass.butterflies()) * stride;
                var r = $Type$Vector.fromArray(SPECIES, re, at);
                var i = $Type$Vector.fromArray(SPECIES, im, at);
                x = x.add(r.mul(turns[2 * w]).add(i.mul(turns[2 * w + 1])));
                y = y.add(i.mul(turns[2 * w]).sub(r.mul(turns[2 * w + 1])));
                w += k * pass.butterflies();
                w -= w >= length ? length : 0;
            }
            x.intoArray(toRe, to + output * toStride);
            y.intoArray(toIm, to + output * toStride);
        }
    }
}
