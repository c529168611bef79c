import com.sun.management.ThreadMXBean;
import dev.weft.Weft;
import dev.weft.apps.mri.Deblur;
import dev.weft.apps.mri.Demo;
import dev.weft.apps.mri.Images;
import dev.weft.apps.mri.Options;
import dev.weft.apps.mri.Scan;
import dev.weft.common.array.NdArray;
import dev.weft.message.Communicator;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/** Prints the time, and all the memory allocated, for a small scan and for ten times its samples or its slices. */
public class Growth {
    public static void main(String[] arguments) {
        Weft.spmd(world -> {
            measure(world, "slices", Demo.scan(Demo.SHOTS, 4, 10));
            measure(world, "samples", Demo.scan(10 * Demo.SHOTS, 4, 1));
            measure(world, "small", Demo.scan(Demo.SHOTS, 4, 1));
        });
    }

    static void measure(Communicator world, String name, Scan scan) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] times = new double[7];
        long bytes = 0;
        for (int run = 0; run < times.length; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            Images images = Deblur.run(world, scan, Options.DEFAULT);
            times[run] = (System.nanoTime() - start) / 1e6;
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
            if (run == 0) {
                check(images.coils().slice(3, 0).slice(2, 0));
            }
        }
        Arrays.sort(times);
        System.out.println(name + "-ms " + times[times.length / 2]);
        System.out.println(name + "-mb " + bytes / 1e6);
    }

    /** A spiral leaves out the corners of k-space, so the phantom comes back only roughly. */
    static void check(NdArray image) {
        double error = Demo.errorInPhantom(image.magnitude());
        if (!(error < 0.12)) {
            throw new AssertionError("the image is off by " + error);
        }
    }
}
