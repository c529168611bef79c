package dev.weft.apps.plan.dose;

import dev.weft.BadInputException;
import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Point;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A field's opening, as square cells in the plane of the isocentre. Cell (column, row) reaches from column * CELL to
 * (column + 1) * CELL along u, and likewise along v.
 */
public final class Aperture {
    /** In mm. */
    public static final double CELL = 2.5;

    private static final int WIDEST = 400;

    final int left;
    final int bottom;
    final int width;
    final int height;
    private final boolean[] open;

    private Aperture(int left, int bottom, int width, int height) {
        if (width > WIDEST || height > WIDEST || Math.abs((long) left) > WIDEST || Math.abs((long) bottom) > WIDEST) {
            throw new BadInputException(
                    "a field is at most " + WIDEST * CELL + " mm wide, and as far from the isocentre");
        }
        this.left = left;
        this.bottom = bottom;
        this.width = width;
        this.height = height;
        this.open = new boolean[width * height];
    }

    /** A centred square, whose side in mm is rounded to an even number of cells. */
    public static Aperture square(double side) {
        int half = (int) Math.round(side / 2 / CELL);
        Aperture square = new Aperture(-half, -half, 2 * half, 2 * half);
        Arrays.fill(square.open, true);
        return square;
    }

    /** The shadow of some voxels, widened by a margin in mm. */
    public static Aperture around(int[] voxels, Grid grid, BeamsEye eye, double margin) {
        double halfU = halfExtent(grid, eye.across());
        double halfV = halfExtent(grid, eye.along());
        int[][] edges = new int[4][voxels.length];
        for (int i = 0; i < voxels.length; i++) {
            Point point = grid.centre(voxels[i]);
            double scale = eye.magnification(point);
            double u = eye.u(point);
            double v = eye.v(point);
            edges[0][i] = (int) Math.rint((u - halfU * scale - margin) / CELL);
            edges[1][i] = (int) Math.rint((u + halfU * scale + margin) / CELL);
            edges[2][i] = (int) Math.rint((v - halfV * scale - margin) / CELL);
            edges[3][i] = (int) Math.rint((v + halfV * scale + margin) / CELL);
        }
        int left = Arrays.stream(edges[0]).min().orElse(0);
        int bottom = Arrays.stream(edges[2]).min().orElse(0);
        Aperture shadow = new Aperture(
                left,
                bottom,
                Arrays.stream(edges[1]).max().orElse(0) - left,
                Arrays.stream(edges[3]).max().orElse(0) - bottom);
        shadow.openRectangles(edges);
        return shadow;
    }

    private static double halfExtent(Grid grid, Point axis) {
        return (Math.abs(axis.x()) * grid.dx() + Math.abs(axis.y()) * grid.dy() + Math.abs(axis.z()) * grid.dz()) / 2;
    }

    /** Marks each rectangle's corners alone. Running sums then count the rectangles over each cell. */
    private void openRectangles(int[][] edges) {
        int[][] corners = new int[height + 1][width + 1];
        for (int i = 0; i < edges[0].length; i++) {
            corners[edges[2][i] - bottom][edges[0][i] - left]++;
            corners[edges[2][i] - bottom][edges[1][i] - left]--;
            corners[edges[3][i] - bottom][edges[0][i] - left]--;
            corners[edges[3][i] - bottom][edges[1][i] - left]++;
        }
        int[] cover = new int[width];
        for (int row = 0; row < height; row++) {
            int running = 0;
            for (int column = 0; column < width; column++) {
                running += corners[row][column];
                cover[column] += running;
                open[row * width + column] = cover[column] > 0;
            }
        }
    }

    /** This opening, with a shadow blocked. */
    public Aperture without(Aperture shadow) {
        Aperture rest = new Aperture(left, bottom, width, height);
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                rest.open[row * width + column] = isOpen(column, row)
                        && !shadow.isOpen(left + column - shadow.left, bottom + row - shadow.bottom);
            }
        }
        return rest;
    }

    /** Columns and rows count from this aperture's own corner. */
    boolean isOpen(int column, int row) {
        return column >= 0 && column < width && row >= 0 && row < height && open[row * width + column];
    }

    /** Four times the area over the perimeter, in mm. */
    public double equivalentSquare() {
        int cells = 0;
        int edges = 0;
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                if (isOpen(column, row)) {
                    cells++;
                    // Each run of open cells has two ends.
                    edges += (isOpen(column - 1, row) ? 0 : 2) + (isOpen(column, row - 1) ? 0 : 2);
                }
            }
        }
        return cells == 0 ? 0 : 4 * CELL * cells / edges;
    }

    /** The stored form: the corner's cell, and rows from the lowest v, with # for an open cell and a dot for a closed one. */
    public record Drawing(int column, int row, List<String> cells) {
        public Aperture toAperture() {
            Aperture aperture = new Aperture(
                    column, row, cells.isEmpty() ? 0 : cells.getFirst().length(), cells.size());
            if (!cells.stream().allMatch(line -> line.length() == aperture.width && line.matches("[#.]*"))) {
                throw new BadInputException("an aperture's rows are equally long, and hold only # and dots");
            }
            String all = String.join("", cells);
            for (int i = 0; i < all.length(); i++) {
                aperture.open[i] = all.charAt(i) == '#';
            }
            return aperture;
        }
    }

    public Drawing draw() {
        return new Drawing(
                left,
                bottom,
                IntStream.range(0, height)
                        .mapToObj(row -> IntStream.range(0, width)
                                .mapToObj(column -> isOpen(column, row) ? "#" : ".")
                                .collect(Collectors.joining()))
                        .toList());
    }
}
