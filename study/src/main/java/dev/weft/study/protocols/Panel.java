package dev.weft.study.protocols;

import static java.util.Objects.requireNonNull;

import dev.weft.common.Samples;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Machine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** One trial's times. Protocols are compared within each round, which takes out what the machine did between rounds. */
final class Panel {
    static final List<Protocol> PROTOCOLS = List.copyOf(Protocol.all());

    final Trial trial;
    final Machine machine;
    /** Of each round, the median over the protocols. */
    final Samples typical;

    final Standings<Protocol> protocols;

    private final List<Results.Round> rounds;
    private final double[] roundMedians;

    Panel(Trial trial, List<Results.Round> rounds) {
        this.trial = trial;
        this.rounds = rounds;
        machine = rounds.getFirst().machine();
        roundMedians = rounds.stream()
                .mapToDouble(round -> new Samples(PROTOCOLS.stream()
                                .mapToDouble(protocol -> seconds(round, protocol))
                                .toArray())
                        .median())
                .toArray();
        typical = new Samples(roundMedians);
        protocols = rank(rounds.size(), (protocol, round) -> relative(protocol, round) * typical.median());
    }

    /** The trials that have any results. */
    static List<Panel> all(Results results) {
        List<Trial> trials = results.header().trials();
        return IntStream.range(0, trials.size())
                .filter(index -> !results.roundsOf(index).isEmpty())
                .mapToObj(index -> new Panel(trials.get(index), results.roundsOf(index)))
                .toList();
    }

    /** The protocols over several trials together, by their median time relative to each trial's median protocol. */
    static Standings<Protocol> pooled(List<Panel> panels) {
        return rank(
                panels.stream().mapToInt(panel -> panel.rounds.size()).min().orElseThrow(),
                (protocol, round) -> new Samples(panels.stream()
                                .mapToDouble(panel -> panel.relative(protocol, round))
                                .toArray())
                        .median());
    }

    private static Standings<Protocol> rank(int rounds, ToDoubleBiFunction<Protocol, Integer> time) {
        Map<Protocol, Samples> times = new LinkedHashMap<>();
        PROTOCOLS.forEach(protocol -> times.put(
                protocol,
                new Samples(IntStream.range(0, rounds)
                        .mapToDouble(round -> time.applyAsDouble(protocol, round))
                        .toArray())));
        return new Standings<>(times);
    }

    private double relative(Protocol protocol, int round) {
        return seconds(rounds.get(round), protocol) / roundMedians[round];
    }

    private static double seconds(Results.Round round, Protocol protocol) {
        return requireNonNull(round.seconds().get(protocol.toString()));
    }
}
