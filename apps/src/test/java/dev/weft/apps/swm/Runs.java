package dev.weft.apps.swm;

import dev.weft.Weft;
import java.util.ArrayList;
import java.util.List;

/** Runs of the model inside this JVM, each giving its last state. */
final class Runs implements Observer {
    private final List<State> states = new ArrayList<>();

    private Runs() {}

    @Override
    public void observe(State state) {
        states.add(state);
    }

    static State serial(Forecast forecast) {
        return on(Decomposition.of(1, 1), forecast);
    }

    static State on(Decomposition decomposition, Forecast forecast) {
        return onEach(List.of(decomposition), forecast).getFirst();
    }

    /** The decompositions have one size, and share one job. */
    static List<State> onEach(List<Decomposition> decompositions, Forecast forecast) {
        Runs runs = new Runs();
        Weft.local(decompositions.getFirst().size())
                .spmd(world -> decompositions.forEach(
                        decomposition -> ShallowWater.run(world, decomposition, forecast.observedBy(runs, 0))));
        return runs.states.stream()
                .filter(state -> state.step() == forecast.firstStep() + forecast.steps())
                .toList();
    }

    static State shared(int nodes, int threads, Forecast forecast) {
        Runs runs = new Runs();
        Weft.local(nodes).threads(threads).run(cluster -> ShallowWater.run(cluster, forecast.observedBy(runs, 0)));
        return runs.states.getLast();
    }
}
