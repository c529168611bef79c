package dev.weft.launch;

import dev.weft.BadInputException;
import dev.weft.job.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a job runs.
 *
 * @param nodes 0 for one on each host
 * @param settings the ranks' system properties, by the names in {@link Settings}
 * @param mpiexec the launcher to use for the mpi engine, or null for the one on the path
 */
public record JobSpec(
        int nodes,
        List<String> hosts,
        @Nullable Path hostfile,
        boolean mpi,
        @Nullable String mpiexec,
        Settings settings,
        List<String> jvmOptions) {

    /** So many processes on this host, on the local engine. */
    public static JobSpec local(int nodes) {
        return new JobSpec(nodes, List.of(), null, false, null, new Settings(Map.of()), List.of());
    }

    public JobSpec withNodes(int count) {
        return new JobSpec(count, hosts, hostfile, mpi, mpiexec, settings, jvmOptions);
    }

    public JobSpec with(String setting, Object value) {
        return new JobSpec(nodes, hosts, hostfile, mpi, mpiexec, settings.with(setting, value), jvmOptions);
    }

    public JobSpec onMpi(@Nullable String launcher) {
        return new JobSpec(nodes, hosts, hostfile, true, launcher, settings, jvmOptions);
    }

    public boolean usesMpi() {
        return mpi || isOnOtherHosts();
    }

    public boolean isOnOtherHosts() {
        return !hosts.isEmpty() || hostfile != null;
    }

    public int hostCount() {
        if (hostfile == null) {
            return (int) Math.max(1, hosts.stream().distinct().count());
        }
        try (Stream<String> lines = Files.lines(hostfile)) {
            long named = lines.map(line -> line.strip().split("[#:\\s]", -1)[0])
                    .filter(host -> !host.isEmpty())
                    .distinct()
                    .count();
            if (named == 0) {
                throw new BadInputException("the host file " + hostfile + " names no host");
            }
            return (int) named;
        } catch (IOException | UncheckedIOException cause) {
            throw new BadInputException("cannot read the host file " + hostfile, cause);
        }
    }

    public int nodeCount() {
        return nodes > 0 ? nodes : Math.max(hosts.size(), hostCount());
    }
}
