package dev.weft.cli;

import dev.weft.Weft;
import dev.weft.apps.kernels.Kernel;
import dev.weft.apps.kernels.ProblemClass;
import dev.weft.apps.kernels.Result;
import dev.weft.apps.kernels.Timing;
import dev.weft.apps.kernels.ep.Ep;
import dev.weft.apps.kernels.laplace.Laplace;
import dev.weft.apps.kernels.lu.Lu;
import dev.weft.common.Json;
import dev.weft.common.Style;
import dev.weft.common.Unit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "kernel",
        description = "Run, time and verify a benchmark kernel, with shared memory or with messages.",
        footer = "%nExample:%n  weft kernel lu --class W -n 2 --style messages",
        subcommands = {KernelCommand.LaplaceCommand.class, KernelCommand.EpCommand.class, KernelCommand.LuCommand.class
        })
final class KernelCommand {
    abstract static class AnyKernel implements Callable<Integer> {
        @Option(
                names = "--style",
                paramLabel = "memory|messages",
                description = "Default: memory. With messages, each node uses one thread.")
        private Style style = Style.MEMORY;

        @Option(
                names = "--warm-up",
                paramLabel = "TIME",
                description = "Untimed rehearsal while the JIT compiles (default: 2s).")
        private String warmUp = "2s";

        @Option(
                names = "--repeat",
                paramLabel = "RUNS",
                description = "Report the median of so many runs (default: 1).")
        private int repeats = 1;

        @Option(names = "--json", description = "Print the result as JSON.")
        private boolean json;

        @Mixin
        private JobOptions job;

        abstract Kernel kernel();

        @Override
        public Integer call() {
            Kernel kernel = kernel();
            Timing timing = new Timing(Unit.SECONDS.parse("--warm-up", warmUp), repeats);
            return job.run(
                    () -> Weft.spmd(world -> timing.run(world, kernel, style).ifPresent(this::print)));
        }

        private void print(Result result) {
            if (json) {
                Json.print(result);
            } else {
                System.out.print(result.text());
            }
            result.requireVerified();
        }
    }

    abstract static class NasKernel extends AnyKernel {
        @Option(names = "--class", paramLabel = "S|W|A|B", description = "The problem's size (default: W).")
        ProblemClass size = ProblemClass.W;
    }

    @Command(
            name = "laplace",
            description = "Jacobi sweeps of a square grid, checked against the exact result.",
            footer = "%nExample:%n  weft kernel laplace --size 8192 --steps 20 -n 2")
    static final class LaplaceCommand extends AnyKernel {
        @Option(names = "--size", paramLabel = "N", description = "Points along each side (default: 2048).")
        private int size = 2048;

        @Option(names = "--steps", paramLabel = "SWEEPS", description = "Default: 100.")
        private int steps = 100;

        @Override
        Kernel kernel() {
            return new Laplace(size, steps);
        }
    }

    @Command(
            name = "ep",
            description = "The NAS benchmark EP: Gaussian deviates, and one sum at the end.",
            footer = "%nExample:%n  weft kernel ep --class A -n 2")
    static final class EpCommand extends NasKernel {
        @Override
        Kernel kernel() {
            return new Ep(size);
        }
    }

    @Command(
            name = "lu",
            description = "The NAS benchmark LU: a pipelined solver for 3-D compressible flow.",
            footer = "%nExample:%n  weft kernel lu --class A -n 2 --json")
    static final class LuCommand extends NasKernel {
        @Override
        Kernel kernel() {
            return new Lu(size);
        }
    }
}
