package dev.weft.cli;

import static java.util.Objects.requireNonNullElse;

import dev.weft.apps.swm.Decomposition;
import dev.weft.apps.swm.FourierAlgorithm;
import dev.weft.apps.swm.LegendreAlgorithm;
import dev.weft.apps.swm.Order;
import dev.weft.apps.swm.Problem;
import dev.weft.message.algorithm.Protocol;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of weft swm that say how ranks exchange messages. */
final class SwmGridOptions {
    @Option(
            names = "--grid",
            paramLabel = "PXxPY",
            description = "Processes along the longitudes and along the latitudes (default: 1xNODES).")
    private @Nullable String grid;

    @Option(names = "--order", paramLabel = "row|column", description = "Whose ranks are neighbours (default: row).")
    private @Nullable Order order;

    @Option(names = "--fourier", paramLabel = "NAME", description = "dfft, srtrans (the default), swtrans or logtrans.")
    private @Nullable FourierAlgorithm fourier;

    @Option(
            names = "--legendre",
            paramLabel = "NAME",
            description = "exchsum, halfsum, ringsum, ringpipe (the default), srtrans, swtrans or logtrans.")
    private @Nullable LegendreAlgorithm legendre;

    @Option(
            names = "--protocol",
            converter = ProtocolConverter.class,
            paramLabel = "PROTOCOL",
            description = "For both stages: 0,0 to 1,6, perhaps with :overlap or :OVERLAP (default: 0,3:OVERLAP).")
    private @Nullable Protocol protocol;

    @Option(
            names = "--fourier-protocol",
            converter = ProtocolConverter.class,
            paramLabel = "PROTOCOL",
            description = "For the Fourier stage alone.")
    private @Nullable Protocol fourierProtocol;

    @Option(
            names = "--legendre-protocol",
            converter = ProtocolConverter.class,
            paramLabel = "PROTOCOL",
            description = "For the Legendre stage alone.")
    private @Nullable Protocol legendreProtocol;

    @Option(names = "--send-ahead", description = "Let ringpipe compute between a send and its receive.")
    private boolean sendAhead;

    boolean isUsed() {
        return sendAhead
                || Stream.of(grid, order, fourier, legendre, protocol, fourierProtocol, legendreProtocol)
                        .anyMatch(Objects::nonNull);
    }

    OptionalInt ranks() {
        return grid == null
                ? OptionalInt.empty()
                : OptionalInt.of(Decomposition.parse(grid).size());
    }

    /** Refuses what cannot run. */
    Decomposition decomposition(Problem problem, int ranks) {
        Decomposition base = grid == null ? Decomposition.of(1, ranks) : Decomposition.parse(grid);
        Decomposition chosen = base.withOrder(requireNonNullElse(order, base.order()))
                .withFourier(
                        requireNonNullElse(fourier, base.fourier()), protocol(fourierProtocol, base.fourierProtocol()))
                .withLegendre(
                        requireNonNullElse(legendre, base.legendre()),
                        protocol(legendreProtocol, base.legendreProtocol()))
                .withSendAhead(sendAhead);
        Decomposition fitted = grid == null ? chosen.fitted(problem, ranks) : chosen;
        fitted.check(problem, ranks);
        return fitted;
    }

    private Protocol protocol(@Nullable Protocol ofStage, Protocol otherwise) {
        return requireNonNullElse(ofStage, requireNonNullElse(protocol, otherwise));
    }
}
