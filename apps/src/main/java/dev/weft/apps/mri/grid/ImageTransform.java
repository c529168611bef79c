package dev.weft.apps.mri.grid;

import dev.weft.common.fft.FloatFft;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Fourier transform between a grid and the image in its middle.
 *
 * <p>Only the image's rows go through the second FFT, a vector's worth at a time: they are transposed into a tile that
 * stays in the nearest cache. So images are kept tile by tile, and within a tile by x and then y.
 */
public final class ImageTransform {
    private static final VectorSpecies<Float> SPECIES = Lanes.SPECIES;
    private static final int LANES = Lanes.COUNT;

    // Which lanes of two vectors, counted through both, make one vector of a perfect shuffle or of its inverse.
    private static final FloatVector ZIP_LOW = lanes(i -> i / 2 + i % 2 * LANES);
    private static final FloatVector ZIP_HIGH = lanes(i -> (i + LANES) / 2 + i % 2 * LANES);
    private static final FloatVector EVEN = lanes(i -> 2 * i);
    private static final FloatVector ODD = lanes(i -> 2 * i + 1);

    private final Grid grid;
    private final int pixelsX;
    private final int pixelsY;
    private final int tiles;
    private final FloatFft alongX;
    private final FloatFft alongY;
    private final float[] tileRe;
    private final float[] tileIm;
    private final float[] spare;

    public ImageTransform(Grid grid) {
        this.grid = grid;
        pixelsX = grid.x.pixels();
        pixelsY = grid.y.pixels();
        tiles = Math.ceilDiv(pixelsY, LANES);
        alongX = new FloatFft(grid.x.cells());
        alongY = grid.y == grid.x ? alongX : new FloatFft(grid.y.cells());
        tileRe = new float[grid.x.cells() * LANES];
        tileIm = new float[tileRe.length];
        spare = new float[tileRe.length];
    }

    private static FloatVector lanes(IntUnaryOperator source) {
        float[] indices = new float[LANES];
        for (int i = 0; i < LANES; i++) {
            indices[i] = source.applyAsInt(i);
        }
        return FloatVector.fromArray(SPECIES, indices, 0);
    }

    /** One number for each pixel, in tiles. */
    public float[] newImage() {
        return Lanes.allocate(tiles * pixelsX * LANES);
    }

    /** Copies an image with y running fastest into tiles. */
    public void tile(float[] image, int from, float[] tiled) {
        for (int y = 0; y < pixelsY; y += LANES) {
            for (int x = 0; x < pixelsX; x++) {
                System.arraycopy(
                        image, from + x * pixelsY + y, tiled, y * pixelsX + x * LANES, Math.min(LANES, pixelsY - y));
            }
        }
    }

    public void untile(float[] tiled, float[] image, int to) {
        for (int x = 0; x < pixelsX; x++) {
            for (int y = 0; y < pixelsY; y += LANES) {
                System.arraycopy(
                        tiled, y * pixelsX + x * LANES, image, to + x * pixelsY + y, Math.min(LANES, pixelsY - y));
            }
        }
    }

    /** The factor, in tiles, that every pixel's weight must include. It is 0 where a tile passes the image's edge. */
    public float[] correction() {
        double[] alongRows =
                IntStream.range(0, pixelsY).mapToDouble(grid.y::correction).toArray();
        float[] image = new float[pixelsX * pixelsY];
        for (int x = 0; x < pixelsX; x++) {
            double factor = grid.x.correction(x);
            for (int y = 0; y < pixelsY; y++) {
                image[x * pixelsY + y] = (float) (factor * alongRows[y]);
            }
        }
        float[] tiled = newImage();
        tile(image, 0, tiled);
        return tiled;
    }

    /** Adds the grid's weighted image to a sum. The grid is used up. */
    public void addImage(float[] weights, float[] sumRe, float[] sumIm) {
        alongY.inverse(grid.re, grid.im, 0, grid.stride, grid.x.cells());
        for (int tile = 0; tile < tiles; tile++) {
            rowsToTile(grid.re, tile, tileRe);
            rowsToTile(grid.im, tile, tileIm);
            alongX.inverse(tileRe, tileIm, 0, LANES, LANES);
            addTile(tile, weights, sumRe, sumIm);
        }
    }

    private void addTile(int tile, float[] weights, float[] sumRe, float[] sumIm) {
        for (int x = 0, pixel = tile * pixelsX * LANES; x < pixelsX; x++, pixel += LANES) {
            int cell = grid.x.cellOf(x) * LANES;
            FloatVector weight = FloatVector.fromArray(SPECIES, weights, pixel);
            FloatVector.fromArray(SPECIES, tileRe, cell)
                    .fma(weight, FloatVector.fromArray(SPECIES, sumRe, pixel))
                    .intoArray(sumRe, pixel);
            FloatVector.fromArray(SPECIES, tileIm, cell)
                    .fma(weight, FloatVector.fromArray(SPECIES, sumIm, pixel))
                    .intoArray(sumIm, pixel);
        }
    }

    /** The adjoint of {@link #addImage}: replaces the grid by the transform of the weighted image. */
    public void setGrid(float[] weights, float[] re, float[] im) {
        grid.clear();
        for (int tile = 0; tile < tiles; tile++) {
            fillTile(tile, weights, re, tileRe);
            fillTile(tile, weights, im, tileIm);
            alongX.forward(tileRe, tileIm, 0, LANES, LANES);
            tileToRows(tileRe, tile, grid.re);
            tileToRows(tileIm, tile, grid.im);
        }
        alongY.forward(grid.re, grid.im, 0, grid.stride, grid.x.cells());
    }

    private void fillTile(int tile, float[] weights, float[] image, float[] into) {
        Arrays.fill(into, 0);
        for (int x = 0, pixel = tile * pixelsX * LANES; x < pixelsX; x++, pixel += LANES) {
            FloatVector.fromArray(SPECIES, image, pixel)
                    .mul(FloatVector.fromArray(SPECIES, weights, pixel))
                    .intoArray(into, grid.x.cellOf(x) * LANES);
        }
    }

    private int rowStart(int y) {
        return grid.y.cellOf(y) * grid.stride;
    }

    /** Transposes 2^n rows by n perfect shuffles, which go to and fro so that the last ends in the tile. */
    private void rowsToTile(float[] cells, int tile, float[] into) {
        int shuffles = Integer.numberOfTrailingZeros(LANES);
        int columns = grid.x.cells();
        float[] last = shuffles % 2 == 1 ? into : spare;
        for (int row = 0, y = tile * LANES; row < LANES / 2; row++, y++) {
            zip(cells, rowStart(y), rowStart(y + LANES / 2), last, 2 * row * columns, columns);
        }
        for (int shuffle = 1; shuffle < shuffles; shuffle++) {
            float[] next = last == spare ? into : spare;
            zip(last, 0, into.length / 2, next, 0, into.length / 2);
            last = next;
        }
    }

    private void tileToRows(float[] from, int tile, float[] cells) {
        int columns = grid.x.cells();
        float[] last = from;
        for (int shuffle = 1; shuffle < Integer.numberOfTrailingZeros(LANES); shuffle++) {
            float[] next = last == spare ? from : spare;
            unzip(last, 0, next, 0, from.length / 2, from.length / 2);
            last = next;
        }
        for (int row = 0, y = tile * LANES; row < LANES / 2; row++, y++) {
            unzip(last, 2 * row * columns, cells, rowStart(y), rowStart(y + LANES / 2), columns);
        }
    }

    private static void zip(float[] source, int first, int second, float[] target, int to, int count) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector a = FloatVector.fromArray(SPECIES, source, first + i);
            FloatVector b = FloatVector.fromArray(SPECIES, source, second + i);
            ZIP_LOW.selectFrom(a, b).intoArray(target, to + 2 * i);
            ZIP_HIGH.selectFrom(a, b).intoArray(target, to + 2 * i + LANES);
        }
    }

    private static void unzip(float[] source, int from, float[] target, int first, int second, int count) {
        for (int i = 0; i < count; i += LANES) {
            FloatVector a = FloatVector.fromArray(SPECIES, source, from + 2 * i);
            FloatVector b = FloatVector.fromArray(SPECIES, source, from + 2 * i + LANES);
            EVEN.selectFrom(a, b).intoArray(target, first + i);
            ODD.selectFrom(a, b).intoArray(target, second + i);
        }
    }
}
