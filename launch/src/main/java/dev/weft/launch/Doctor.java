package dev.weft.launch;

import dev.weft.Weft;
import dev.weft.engine.Kernel;
import dev.weft.engine.local.Board;
import dev.weft.engine.mpi.MpiEngine;
import dev.weft.engine.mpi.MpiLibrary;
import dev.weft.job.Settings;
import dev.weft.message.Messaging;
import dev.weft.message.Op;
import dev.weft.message.Span;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Looks at what jobs need of this machine, and runs a small one on each engine. */
public final class Doctor {
    /** A warning is for something that only jobs across hosts need. */
    public enum Verdict {
        OK,
        WARNING,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One thing looked at. The remedy is empty when all is well. */
    public record Finding(String subject, Verdict verdict, String detail, String remedy) {
        static Finding ok(String subject, String detail) {
            return new Finding(subject, Verdict.OK, detail, "");
        }
    }

    private static final long TRIAL_MILLIS = 60_000;

    private Doctor() {}

    /** Reports each finding as it is made. A job that asks for the mpi engine makes that a requirement. */
    public static void examine(JobSpec job, Consumer<Finding> report) {
        int nodes = job.nodes() > 0 ? job.nodes() : Math.max(2, job.nodeCount());
        report.accept(Finding.ok(
                "JDK",
                Runtime.version() + ", " + System.getProperty("java.vendor") + ", " + System.getProperty("java.home")));
        report.accept(Finding.ok("cores", Runtime.getRuntime().availableProcessors() + " usable of " + Kernel.cores()));
        report.accept(sharedMemory(nodes));
        JobSpec local = new JobSpec(nodes, List.of(), null, false, null, job.settings(), job.jvmOptions());
        report.accept(trial(
                "local engine",
                local,
                "Mend what the message names. The local engine needs only the JDK and shared memory."));
        try {
            Mpiexec mpiexec = Mpiexec.find(job.mpiexec());
            report.accept(
                    Finding.ok("mpiexec", mpiexec.file() + (mpiexec.openMpi() ? " (Open MPI)" : " (MPICH family)")));
            String remedy = "Check that `" + mpiexec.file()
                    + " -n 2 hostname` works. Name another launcher with --mpiexec, or its library with "
                    + MpiLibrary.OVERRIDE + "."
                    + (job.isOnOtherHosts()
                            ? " Every host needs a login without a password, and this JDK and Weft under the same paths."
                            : "");
            report.accept(trial("mpi engine", job.withNodes(nodes).onMpi(job.mpiexec()), remedy));
        } catch (IOException missing) {
            report.accept(new Finding(
                    "mpiexec",
                    job.usesMpi() ? Verdict.FAILED : Verdict.WARNING,
                    "not usable, so jobs run on this host only",
                    String.valueOf(missing.getMessage())));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static Finding sharedMemory(int nodes) {
        File folder = BoardFile.folder().toFile();
        long needed = Board.bytes(nodes);
        String detail = "%d MiB free in %s; %d nodes need %d MiB"
                .formatted(folder.getUsableSpace() >> 20, folder, nodes, Math.ceilDiv(needed, 1 << 20));
        return folder.getUsableSpace() >= needed
                ? Finding.ok("shared memory", detail)
                : new Finding(
                        "shared memory",
                        Verdict.FAILED,
                        detail,
                        "Free some space there, or enlarge it; for a container, with --shm-size.");
    }

    private static Finding trial(String subject, JobSpec job, String remedy) {

        JobSpec limited =
                job.settings().text(Settings.TIMEOUT) != null ? job : job.with(Settings.TIMEOUT, TRIAL_MILLIS);
        Launcher.Outcome outcome =
                Launcher.capture(limited, new Program(List.of(), Trial.class.getName(), List.of(), false));
        return outcome.status() == 0
                ? Finding.ok(subject, outcome.out())
                : new Finding(
                        subject,
                        Verdict.FAILED,
                        outcome.err().lines().limit(12).collect(Collectors.joining("\n")),
                        remedy);
    }

    /** The small job. */
    static final class Trial {
        private Trial() {}

        public static void main(String[] arguments) {
            Weft.spmd(world -> {
                long[] passed = new long[1];
                int size = world.size();
                world.sendrecv(
                        Span.of(new long[] {world.rank() + 1}),
                        (world.rank() + 1) % size,
                        Span.of(passed),
                        (world.rank() + size - 1) % size,
                        0);
                world.withLibraryCollectives().allreduce(Span.of(passed), Op.SUM);
                if (passed[0] != size * (size + 1L) / 2) {
                    throw new IllegalStateException("the sum of 1 to " + size + " came out as " + passed[0]);
                }
                Set<String> hosts = new LinkedHashSet<>(world.allgatherObject(world.hostName(), String.class));
                String library = Messaging.of(world).engine() instanceof MpiEngine mpi
                        ? "; " + mpi.library() + ", " + mpi.binding()
                        : "";
                if (world.rank() == 0) {
                    System.out.println(size + " ranks ran on " + String.join(", ", hosts) + library);
                }
            });
        }
    }
}
