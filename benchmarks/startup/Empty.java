import dev.weft.Weft;

/** A job that does nothing but show that it ran. */
public class Empty {
    public static void main(String[] args) {
        Weft.spmd(world -> {
            world.barrier();
            if (world.rank() == 0) {
                System.out.println(world.size());
            }
        });
    }
}
