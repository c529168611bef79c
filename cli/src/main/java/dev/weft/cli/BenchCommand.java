package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.Weft;
import dev.weft.common.Json;
import dev.weft.common.Unit;
import dev.weft.job.ProcessNode;
import dev.weft.launch.JobSpec;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Protocol;
import dev.weft.study.bench.Bench;
import dev.weft.study.bench.Benchmark;
import dev.weft.study.bench.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description =
                "Time ping-pong, bandwidth, message rate, barrier and every collective over sizes. Runs 2 ranks unless told.",
        footer =
                "%nExamples:%n  weft bench%n  weft bench pingpong --sizes 1..1m --hosts alpha,beta --csv%n  weft bench allreduce -n 8 --algorithm ringsum --protocol 0,2")
final class BenchCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "BENCHMARK",
            split = ",",
            description = "pingpong, bandwidth, rate, or a collective such as barrier or allreduce (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--sizes",
            split = ",",
            paramLabel = "SIZE",
            description = "Bytes, such as 8,1k,4m. FROM..TO doubles (default: ten sizes from 8 to 4m).")
    private List<String> sizes = new ArrayList<>();

    @Option(
            names = "--algorithm",
            split = ",",
            paramLabel = "NAME",
            description = "Use these algorithms for the collectives that they serve.")
    private List<Algorithm> algorithms = new ArrayList<>();

    @Option(
            names = "--protocol",
            paramLabel = "PROTOCOL",
            converter = ProtocolConverter.class,
            description = "Use Weft's algorithms under this protocol, such as 1,6 or 0,3:overlap.")
    private @Nullable Protocol protocol;

    @Option(names = "--library", description = "Use the MPI library's own collectives.")
    private boolean library;

    @Option(names = "--untouched", description = "Do not write and read the data between transfers.")
    private boolean untouched;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Batches to take the median of (default: ${DEFAULT-VALUE}).")
    private int rounds = 15;

    @Option(names = "--batch", paramLabel = "TIME", description = "The length of a batch (default: ${DEFAULT-VALUE}).")
    private String batch = "2ms";

    @Option(names = "--csv", description = "Print comma-separated values.")
    private boolean csv;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        if (csv && json) {
            throw new BadInputException("choose one of --csv and --json");
        }
        JobSpec spec = job.spec();
        if (library && !spec.usesMpi() && !ProcessNode.isPartOfJob()) {
            throw new BadInputException("--library needs the mpi engine; add --engine mpi");
        }
        JobSpec sized = spec.nodes() > 0 ? spec : spec.withNodes(Math.max(2, spec.nodeCount()));
        if (!ProcessNode.isPartOfJob()) {
            bench(sized.nodeCount()).require(sized.nodeCount());
        }
        return job.run(
                sized,
                () -> Weft.spmd(world -> {
                    Bench.Report report = bench(world.size()).run(library ? world.withLibraryCollectives() : world);
                    if (world.rank() == 0) {
                        print(report);
                    }
                }));
    }

    private Bench bench(int ranks) {
        return new Bench(
                names.isEmpty()
                        ? Benchmark.ALL
                        : names.stream().map(Benchmark::named).distinct().toList(),
                sizes.isEmpty() ? Bench.usualSizes(ranks) : Sizes.parse(sizes),
                algorithms,
                protocol,
                untouched ? Payload.UNTOUCHED : Payload.TOUCHED,
                Unit.SECONDS.parse("--batch", batch),
                rounds);
    }

    private void print(Bench.Report report) {
        if (json) {
            Json.print(report);
        } else {
            System.out.print(csv ? report.table().csv() : report.machine() + ".\n\n" + report.table());
        }
    }
}
