package dev.weft.study.protocols;

/**
 * One algorithm of one stage, in one experiment, to be timed under every protocol. It makes one scatterplot.
 *
 * @param size the size per process that the truncation and the levels were scaled to
 * @param other the other stage's algorithm, which always uses protocol 1,6
 */
public record Trial(
        Experiment experiment,
        String size,
        int px,
        int py,
        int truncation,
        int levels,
        Stage stage,
        String algorithm,
        boolean sendAhead,
        String other) {
    /** Worley's three experiments. */
    public enum Experiment {
        A("one stage alone"),
        B("both stages, ranks in row-major order"),
        C("both stages, ranks in column-major order");

        final String subject;

        Experiment(String subject) {
            this.subject = subject;
        }
    }

    /** The two halves of the spectral transform: within a row of processes, and within a column. */
    public enum Stage {
        FOURIER,
        LEGENDRE;

        @Override
        public String toString() {
            return this == FOURIER ? "Fourier" : "Legendre";
        }
    }

    public int ranks() {
        return px * py;
    }

    /** How many processes the studied algorithm runs among. */
    int group() {
        return stage == Stage.FOURIER ? px : py;
    }

    String fourier() {
        return stage == Stage.FOURIER ? algorithm : other;
    }

    String legendre() {
        return stage == Stage.LEGENDRE ? algorithm : other;
    }

    String name() {
        return stage + " " + algorithm + (sendAhead ? " with send-ahead" : "")
                + (stage == Stage.LEGENDRE ? " after " + other : "");
    }

    String setting() {
        return "T" + truncation + "L" + levels + " on " + px + "x" + py;
    }

    /** Whether the other is this algorithm at this size per process, among as many processes, in any experiment. */
    boolean matches(Trial another) {
        return name().equals(another.name()) && size.equals(another.size) && group() == another.group();
    }

    @Override
    public String toString() {
        return experiment + ": " + name() + ", " + setting();
    }
}
