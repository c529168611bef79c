import java.io.BufferedReader;
import java.io.FileReader;
import java.io.PrintStream;

/** What server.c does, for any Java library. The work is on doubles, of which every eighth is read and written. */
abstract class Server {
    static final int LINE = 8;
    static final int MOST_DOUBLES = 2 << 20;

    final int rank;
    final double[] array = new double[MOST_DOUBLES];
    int count;

    Server(int rank) {
        this.rank = rank;
    }

    abstract void send() throws Exception;

    abstract void receive() throws Exception;

    abstract void barrier() throws Exception;

    abstract void allreduce() throws Exception;

    void prepare() {}

    double get(int k) {
        return array[k];
    }

    void set(int k, double value) {
        array[k] = value;
    }

    final void serve(String pipes) throws Exception {
        try (BufferedReader orders = new BufferedReader(new FileReader(pipes + "." + rank));
                PrintStream answers = new PrintStream(pipes + ".answers")) {
            for (String[] order; !(order = orders.readLine().split(" "))[0].equals("end"); ) {
                count = Integer.parseInt(order[1]) / 8;
                fill(0);
                prepare();
                barrier();
                double answer = measure(order[0], Integer.parseInt(order[2]));
                if (rank == 0) {
                    answers.println(answer);
                }
            }
        }
    }

    double measure(String work, int repeats) throws Exception {
        long start = System.nanoTime();
        switch (work) {
            case "pingpong" -> pingpongs(repeats);
            case "allreduce" -> allreduces(repeats);
            default -> barriers(repeats);
        }
        return (System.nanoTime() - start) / 1e3 / repeats / (work.equals("pingpong") ? 2 : 1);
    }

    private void pingpongs(int repeats) throws Exception {
        for (int i = 0; i < repeats; i++) {
            if (rank == 1) {
                receive();
            }
            increment();
            send();
            if (rank == 0) {
                receive();
            }
        }
        requireAll(2.0 * repeats);
    }

    private void allreduces(int repeats) throws Exception {
        for (int i = 0; i < repeats; i++) {
            fill(i + rank);
            allreduce();
            require(get(0) == 2.0 * i + 1);
        }
        requireAll(2.0 * repeats - 1);
    }

    private void barriers(int repeats) throws Exception {
        for (int i = 0; i < repeats; i++) {
            barrier();
        }
    }

    private void increment() {
        for (int k = 0; k < count; k += LINE) {
            set(k, get(k) + 1);
        }
    }

    private void fill(double value) {
        for (int k = 0; k < count; k += LINE) {
            set(k, value);
        }
    }

    private void requireAll(double value) {
        for (int k = 0; k < count; k += LINE) {
            require(get(k) == value);
        }
    }

    private void require(boolean right) {
        if (!right) {
            throw new AssertionError("wrong result in " + getClass().getName());
        }
    }
}
