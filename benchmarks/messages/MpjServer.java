import mpi.MPI;

/** MPJ Express, in its quickest setting: ranks as threads of one JVM. */
public class MpjServer extends Server {
    private final double[] sums = new double[MOST_DOUBLES];

    MpjServer() {
        super(MPI.COMM_WORLD.Rank());
    }

    public static void main(String[] arguments) throws Exception {
        String pipes = MPI.Init(arguments)[0];
        new MpjServer().serve(pipes);
        MPI.Finalize();
    }

    @Override
    void send() {
        MPI.COMM_WORLD.Send(array, 0, count, MPI.DOUBLE, 1 - rank, 0);
    }

    @Override
    void receive() {
        MPI.COMM_WORLD.Recv(array, 0, count, MPI.DOUBLE, 1 - rank, 0);
    }

    @Override
    void barrier() {
        MPI.COMM_WORLD.Barrier();
    }

    /** It has no form that works in place. */
    @Override
    void allreduce() {
        MPI.COMM_WORLD.Allreduce(array, 0, sums, 0, count, MPI.DOUBLE, MPI.SUM);
        System.arraycopy(sums, 0, array, 0, count);
    }
}
