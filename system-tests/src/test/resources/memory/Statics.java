import dev.weft.Weft;

/** Sets a static field "before" Weft.run, on every node, or "inside" it, on node 0 alone. */
public class Statics {
    private static int scale;

    public static void main(String[] args) {
        scale = args[0].equals("before") ? 3 : 0;
        Weft.run(cluster -> {
            scale = 3;
            System.out.println(cluster.sum(0, 10, _ -> scale));
        });
    }
}
