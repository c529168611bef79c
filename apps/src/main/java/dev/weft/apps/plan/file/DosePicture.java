package dev.weft.apps.plan.file;

import dev.weft.apps.plan.patient.Grid;
import dev.weft.apps.plan.patient.Patient;
import dev.weft.apps.plan.patient.Point;
import dev.weft.common.array.NdArray;
import dev.weft.common.image.ColourMap;
import dev.weft.common.image.Picture;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Bands of dose and outlines of structures over the CT, in square pixels whatever the voxels' shape. */
final class DosePicture {
    /** The doses from a share of the highest prescription up to the next band. */
    record Band(int percent, int rgb) {}

    static final List<Band> BANDS = List.of(
            new Band(20, 0x2c4fd8),
            new Band(40, 0x1fb5d6),
            new Band(60, 0x3cc24a),
            new Band(80, 0xf2e32b),
            new Band(95, 0xf58a1f),
            new Band(107, 0xe0192d));

    static final int PIXELS = 520;

    private static final double OPACITY = 0.42;
    private static final double BLACK_DENSITY = 0.55;
    private static final double WHITE_DENSITY = 1.6;

    /** As a radiologist looks at it. */
    enum Plane {
        AXIAL(
                "Axial, from the feet: the front is up, the patient's left is on the right",
                new Point(1, 0, 0),
                new Point(0, 1, 0)),
        CORONAL(
                "Coronal, from the front: the head is up, the patient's left is on the right",
                new Point(1, 0, 0),
                new Point(0, 0, -1)),
        SAGITTAL(
                "Sagittal, from the patient's left: the head is up, the front is on the left",
                new Point(0, 1, 0),
                new Point(0, 0, -1));

        final String caption;
        private final Point right;
        private final Point down;

        Plane(String caption, Point right, Point down) {
            this.caption = caption;
            this.right = right;
            this.down = down;
        }
    }

    private final Patient patient;
    private final Grid grid;
    private final float[] dose;
    private final double prescription;
    private final Point through;

    DosePicture(Patient patient, float[] dose, double prescription, Point through) {
        this.patient = patient;
        this.grid = patient.grid();
        this.dose = dose;
        this.prescription = prescription;
        this.through = through;
    }

    /** Outlines the named structures in their colours. */
    Picture draw(Plane plane, Map<String, Integer> outlines) {
        Point[] points = pixelCentres(plane);
        Picture picture = Picture.of(NdArray.real(new double[points.length], PIXELS, PIXELS), ColourMap.GREY, 0, 1);
        int[] voxels = Arrays.stream(points).mapToInt(grid::nearest).toArray();
        for (int pixel = 0; pixel < points.length; pixel++) {
            if (voxels[pixel] >= 0) {
                picture.set(pixel / PIXELS, pixel % PIXELS, colour(points[pixel]));
            }
        }
        outlines.forEach((name, rgb) -> {
            BitSet mask = patient.structure(name).mask();
            IntPredicate inside =
                    pixel -> pixel >= 0 && pixel < voxels.length && voxels[pixel] >= 0 && mask.get(voxels[pixel]);
            for (int pixel = 0; pixel < voxels.length; pixel++) {
                if (inside.test(pixel)
                        && !(inside.test(pixel - 2)
                                && inside.test(pixel + 2)
                                && inside.test(pixel - 2 * PIXELS)
                                && inside.test(pixel + 2 * PIXELS))) {
                    picture.set(pixel / PIXELS, pixel % PIXELS, rgb);
                }
            }
        });
        return picture;
    }

    /** A square round the body's section. */
    private Point[] pixelCentres(Plane plane) {
        DoubleSummaryStatistics across = new DoubleSummaryStatistics();
        DoubleSummaryStatistics down = new DoubleSummaryStatistics();
        across.accept(0);
        down.accept(0);
        double coarsest = Math.max(grid.dx(), Math.max(grid.dy(), grid.dz()));
        for (int voxel : patient.body().voxels()) {
            Point offset = grid.centre(voxel).minus(through);
            if (offset.plus(-offset.dot(plane.right), plane.right)
                            .plus(-offset.dot(plane.down), plane.down)
                            .length()
                    <= coarsest) {
                across.accept(offset.dot(plane.right));
                down.accept(offset.dot(plane.down));
            }
        }
        double side = Math.max(across.getMax() - across.getMin(), down.getMax() - down.getMin()) + 2 * coarsest;
        Point corner = through.plus((across.getMin() + across.getMax() - side) / 2, plane.right)
                .plus((down.getMin() + down.getMax() - side) / 2, plane.down);
        Point[] points = new Point[PIXELS * PIXELS];
        for (int row = 0; row < PIXELS; row++) {
            for (int column = 0; column < PIXELS; column++) {
                points[row * PIXELS + column] = corner.plus((column + 0.5) * side / PIXELS, plane.right)
                        .plus((row + 0.5) * side / PIXELS, plane.down);
            }
        }
        return points;
    }

    private int colour(Point point) {
        int grey = ColourMap.GREY.rgb(
                (interpolate(patient.density(), point) - BLACK_DENSITY) / (WHITE_DENSITY - BLACK_DENSITY));
        double percent = 100 * interpolate(dose, point) / prescription;
        for (Band band : BANDS.reversed()) {
            if (percent >= band.percent) {
                int mixed = 0;
                for (int shift = 0; shift < 24; shift += 8) {
                    mixed |= (int) ((1 - OPACITY) * (grey & 0xff) + OPACITY * (band.rgb >> shift & 0xff)) << shift;
                }
                return mixed;
            }
        }
        return grey;
    }

    private double interpolate(float[] values, Point point) {
        double x = Math.clamp(point.x() / grid.dx(), 0, grid.nx() - 1);
        double y = Math.clamp(point.y() / grid.dy(), 0, grid.ny() - 1);
        double z = Math.clamp(point.z() / grid.dz(), 0, grid.nz() - 1);
        double sum = 0;
        for (int corner = 0; corner < 8; corner++) {
            int i = (int) x + (corner & 1);
            int j = (int) y + (corner >> 1 & 1);
            int k = (int) z + (corner >> 2);
            double share = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(z - k));
            sum += share > 0 ? share * values[grid.index(i, j, k)] : 0;
        }
        return sum;
    }
}
