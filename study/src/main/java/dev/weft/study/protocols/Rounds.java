package dev.weft.study.protocols;

import static java.util.Objects.requireNonNull;

import dev.weft.common.Json;
import dev.weft.common.Progress;
import dev.weft.message.Communicator;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Calm;
import dev.weft.study.bench.Machine;
import dev.weft.study.bench.Stopwatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;

/** Runs the rounds that a results file still lacks, of the trials that have as many ranks as this job. */
public final class Rounds {

    private record Work(int index, int round, Trial trial) {}

    private Rounds() {}

    /** Collective. Rank 0 alone reads and writes the file. The warm-up may last five times as long while the JIT compiler works. */
    public static void run(Communicator ranks, Path file, Selection selection, double warmUpSeconds) {
        // Weft's own collectives give way to ranks that share their core, where an MPI library's spin.
        Communicator world = ranks.with(Protocol.DEFAULT);
        Machine machine = Machine.of(world);
        String list = world.bcastObject(
                world.rank() == 0
                        ? Json.MAPPER.writeValueAsString(remaining(Results.read(file), machine, selection))
                        : null,
                String.class,
                0);
        Work[] work = Json.MAPPER.readValue(list, Work[].class);
        Calm calm = new Calm(world);
        Map<Trial, TimedModel> models = new LinkedHashMap<>();
        try (Progress progress = new Progress(world.size() + " ranks", world.rank() == 0 ? work.length : 0)) {
            for (Work each : work) {
                models.computeIfAbsent(each.trial(), trial -> new TimedModel(world, trial));
            }
            Random sameOnAllRanks = new Random(1);
            Stopwatch.warmUp(
                    world,
                    work.length == 0 ? 0 : warmUpSeconds,
                    () -> models.values()
                            .forEach(model ->
                                    model.time(Panel.PROTOCOLS.get(sameOnAllRanks.nextInt(Panel.PROTOCOLS.size())))));
            for (int done = 0; done < work.length; done++) {
                Work next = work[done];
                Map<String, Double> seconds = round(calm, requireNonNull(models.get(next.trial())), next);
                if (world.rank() == 0) {
                    Results.append(file, new Results.Round(next.index(), next.round(), machine, seconds));
                }
                progress.reach(done + 1);
            }
        }
        models.values().forEach(TimedModel::close);
    }

    /** Round by round, each in a new order, so that a change in the machine meets all trials alike. */
    private static List<Work> remaining(Results results, Machine machine, Selection selection) {
        for (Results.Round earlier : results.rounds()) {
            if (earlier.machine().ranks() == machine.ranks()
                    && !earlier.machine().shape().equals(machine.shape())) {
                throw results.belongsElsewhere(earlier.machine().shape().toString());
            }
        }
        List<Trial> trials = results.header().trials();
        List<Work> work = new ArrayList<>();
        for (int index = 0; index < trials.size(); index++) {
            if (trials.get(index).ranks() == machine.ranks()) {
                for (int round : selection.missingRounds(results, index)) {
                    work.add(new Work(index, round, trials.get(index)));
                }
            }
        }
        Collections.shuffle(work, new Random(work.size()));
        work.sort(Comparator.comparingInt(Work::round));
        return work;
    }

    private static Map<String, Double> round(Calm calm, TimedModel model, Work work) {
        List<Protocol> order = new ArrayList<>(Panel.PROTOCOLS);
        Collections.shuffle(order, new Random(Objects.hash(work.index(), work.round())));
        double[] seconds = order.stream()
                .mapToDouble(protocol -> calm.measure(() -> model.time(protocol)))
                .toArray();
        Map<String, Double> byName = new TreeMap<>();
        for (int index = 0; index < seconds.length; index++) {
            byName.put(order.get(index).toString(), seconds[index]);
        }
        return byName;
    }
}
