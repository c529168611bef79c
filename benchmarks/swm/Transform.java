import dev.weft.apps.swm.sphere.GaussGrid;
import dev.weft.apps.swm.sphere.SphericalTransform;
import java.util.Arrays;

/** Times the transform there and back, per field. Arguments: fields, then truncations. */
public class Transform {
    public static void main(String[] arguments) {
        int fields = Integer.parseInt(arguments[0]);
        for (int i = 1; i < arguments.length; i++) {
            measure(fields, Integer.parseInt(arguments[i]), i == 1 ? 1.5 : 0.4);
        }
    }

    private static void measure(int fields, int truncation, double warmUpSeconds) {
        GaussGrid grid = new GaussGrid(truncation);
        SphericalTransform transform = new SphericalTransform(grid, fields, true);
        int count = transform.spectrum().listLength();
        for (int field = 0; field < fields; field++) {
            transform.setCoefficients(field, coefficients(field, count, truncation), 0);
        }
        medianSeconds(transform, warmUpSeconds);
        double seconds = medianSeconds(transform, 0.5);

        double[] found = new double[2 * count];
        for (int field = 0; field < fields; field++) {
            transform.getCoefficients(field, found, 0);
            double[] expected = coefficients(field, count, truncation);
            for (int k = 0; k < found.length; k++) {
                if (!(Math.abs(found[k] - expected[k]) < 1e-9)) {
                    throw new AssertionError("coefficient " + k + " came back as " + found[k]);
                }
            }
        }
        System.out.println("T" + truncation + " " + 1e6 * seconds / fields);
        System.out.println("value" + truncation + " " + transform.value(fields - 1, grid.latitudes() / 3, 5));
    }

    /** As in transform.py. Wavenumber 0 is real. */
    private static double[] coefficients(int field, int count, int truncation) {
        double[] lists = new double[2 * count];
        for (int k = 0; k < count; k++) {
            lists[k] = Math.sin(k * k + field);
            lists[count + k] = k <= truncation ? 0 : Math.cos(k * k + field);
        }
        return lists;
    }

    private static double medianSeconds(SphericalTransform transform, double limit) {
        double[] times = new double[100_000];
        int count = 0;
        for (double spent = 0; spent < limit && count < times.length; spent += times[count++]) {
            long start = System.nanoTime();
            transform.synthesize();
            transform.analyse();
            times[count] = (System.nanoTime() - start) * 1e-9;
        }
        Arrays.sort(times, 0, count);
        return times[count / 2];
    }
}
