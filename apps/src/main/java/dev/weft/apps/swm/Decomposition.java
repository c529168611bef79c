package dev.weft.apps.swm;

import dev.weft.BadInputException;
import dev.weft.message.algorithm.Protocol;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How the ranks share a problem and exchange data. Start from {@link #of}.
 *
 * @param px the processes that share the longitudes
 * @param py the processes that share the latitudes
 * @param sendAhead whether ringpipe computes between a send and its receive
 */
public record Decomposition(
        int px,
        int py,
        Order order,
        FourierAlgorithm fourier,
        Protocol fourierProtocol,
        LegendreAlgorithm legendre,
        Protocol legendreProtocol,
        boolean sendAhead) {
    private static final Pattern GRID = Pattern.compile("\\s*(\\d{1,4})\\s*[xX×*,]\\s*(\\d{1,4})\\s*");

    public Decomposition {
        if (px < 1 || py < 1) {
            throw new BadInputException("a grid has at least one process each way, not " + px + "x" + py);
        }
    }

    /** Row-major, with srtrans and ringpipe under the default protocol. */
    public static Decomposition of(int px, int py) {
        return new Decomposition(
                px,
                py,
                Order.ROW,
                FourierAlgorithm.SRTRANS,
                Protocol.DEFAULT,
                LegendreAlgorithm.RINGPIPE,
                Protocol.DEFAULT,
                false);
    }

    /** As {@link #of}, from text such as {@code 4x2}. */
    public static Decomposition parse(String grid) {
        Matcher parts = GRID.matcher(grid);
        if (!parts.matches()) {
            throw new BadInputException("'" + grid + "' is no grid; write PXxPY, such as 4x2");
        }
        return of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    public Decomposition withOrder(Order order) {
        return new Decomposition(px, py, order, fourier, fourierProtocol, legendre, legendreProtocol, sendAhead);
    }

    public Decomposition withFourier(FourierAlgorithm algorithm, Protocol protocol) {
        return new Decomposition(px, py, order, algorithm, protocol, legendre, legendreProtocol, sendAhead);
    }

    public Decomposition withLegendre(LegendreAlgorithm algorithm, Protocol protocol) {
        return new Decomposition(px, py, order, fourier, fourierProtocol, algorithm, protocol, sendAhead);
    }

    public Decomposition withSendAhead(boolean sendAhead) {
        return new Decomposition(px, py, order, fourier, fourierProtocol, legendre, legendreProtocol, sendAhead);
    }

    private Decomposition withGrid(int px, int py) {
        return new Decomposition(px, py, order, fourier, fourierProtocol, legendre, legendreProtocol, sendAhead);
    }

    public int size() {
        return px * py;
    }

    public String grid() {
        return px + "x" + py;
    }

    /** These algorithms on the grid of so many ranks that is nearest to this one in shape and suits the problem. */
    public Decomposition fitted(Problem problem, int ranks) {
        return nearest(problem, ranks).orElseGet(() -> withGrid(1, ranks));
    }

    /** Whether {@link #check} would pass. */
    public boolean suits(Problem problem) {
        return obstacle(problem).isEmpty() && (!sendAhead || legendre == LegendreAlgorithm.RINGPIPE);
    }

    /** Refuses what cannot run on so many ranks, naming the nearest that can. */
    public void check(Problem problem, int ranks) {
        if (sendAhead && legendre != LegendreAlgorithm.RINGPIPE) {
            throw new BadInputException(legendre + " has no send-ahead; the nearest that works is --legendre ringpipe");
        }
        Optional<String> obstacle = size() == ranks
                ? obstacle(problem)
                : Optional.of("the grid " + grid() + " has " + size() + " processes, but the job has " + ranks);
        if (obstacle.isPresent()) {
            throw new BadInputException(obstacle.get() + "; the nearest that works is " + remedy(problem, ranks));
        }
    }

    private String remedy(Problem problem, int ranks) {
        Decomposition other = IntStream.iterate(
                        Math.min(ranks, problem.longitudes() * problem.latitudes()), fewer -> fewer - 1)
                .mapToObj(count -> nearest(problem, count))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
        String remedy = "--grid " + other.grid() + (other.size() == ranks ? "" : " with -n " + other.size());
        if (size() != ranks) {
            return suits(problem) ? remedy + ", or -n " + size() : remedy;
        }
        return withFourier(FourierAlgorithm.SWTRANS, fourierProtocol).suits(problem)
                ? remedy + ", or --fourier swtrans"
                : remedy;
    }

    private Optional<Decomposition> nearest(Problem problem, int ranks) {
        return IntStream.rangeClosed(1, Math.min(ranks, problem.longitudes()))
                .filter(across -> ranks % across == 0)
                .mapToObj(across -> withGrid(across, ranks / across))
                .filter(other -> other.obstacle(problem).isEmpty())
                .min(Comparator.comparingDouble(other -> Math.abs(Math.log((double) other.px / px))));
    }

    private Optional<String> obstacle(Problem problem) {
        String has = "T" + problem.truncation() + " has ";
        if (py > problem.latitudes() / 2) {
            return Optional.of(has + problem.latitudes() / 2 + " pairs of latitudes, too few for " + py + " processes");
        }
        if (px > problem.longitudes()) {
            return Optional.of(has + problem.longitudes() + " longitudes, too few for " + px + " processes");
        }
        if (fourier.isTranspose() || px == 1) {
            return Optional.empty();
        }
        if (Integer.bitCount(px) != 1) {
            return Optional.of("dfft needs PX to be a power of two, not " + px);
        }
        // Each process needs room for its wavenumbers and their negatives.
        return problem.longitudes() % px == 0
                        && problem.longitudes() / px >= 2 * Math.ceilDiv(problem.truncation() + 1, px)
                ? Optional.empty()
                : Optional.of(
                        has + problem.longitudes() + " longitudes, which dfft cannot split over " + px + " processes");
    }

    int x(int rank) {
        return order == Order.ROW ? rank % px : rank / py;
    }

    int y(int rank) {
        return order == Order.ROW ? rank / px : rank % py;
    }

    /** Where a rank's data would go in one message, an overlapped protocol sends this many, and works between them. */
    static int batches(Protocol protocol) {
        return switch (protocol.overlap()) {
            case NONE -> 1;
            case MODEST -> 2;
            case FULL -> 4;
        };
    }

    @Override
    public String toString() {
        return grid() + " " + order + "-major, " + fourier + " (" + fourierProtocol + "), " + legendre + " ("
                + legendreProtocol + ")" + (sendAhead ? " with send-ahead" : "");
    }
}
