import dev.weft.Weft;
import dev.weft.message.Span;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Repeats a main class in one job, and prints its fastest time after its output. The arguments are the class and its own. */
public class Again {
    private static final int LEAST_RUNS = 3;
    private static final long LEAST_NANOS = 4_000_000_000L;

    public static void main(String[] words) throws Exception {
        Method main = Class.forName(words[0]).getMethod("main", String[].class);
        long fastest = Long.MAX_VALUE;
        long begun = System.nanoTime();
        boolean[] again = {true};
        for (int run = 1; again[0]; run++) {
            long start = System.nanoTime();
            main.invoke(null, (Object) Arrays.copyOfRange(words, 1, words.length));
            fastest = Math.min(fastest, System.nanoTime() - start);
            again[0] = run < LEAST_RUNS || System.nanoTime() - begun < LEAST_NANOS;
            Weft.spmd(world -> world.bcast(Span.of(again), 0));
        }
        double seconds = fastest / 1e9;
        Weft.spmd(world -> {
            if (world.rank() == 0) {
                System.out.println("fastest " + seconds);
            }
        });
    }
}
