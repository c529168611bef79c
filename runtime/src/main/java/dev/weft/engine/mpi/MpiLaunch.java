package dev.weft.engine.mpi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code mpiexec} or {@code srun} told this process through its environment. */
public record MpiLaunch(String launcher, int rank, int size, int ranksOnHost, List<String> libraries) {
    private static final List<String> OPEN_MPI = List.of("libmpi.so.40");
    private static final List<String> MPICH = List.of("libmpi.so.12", "libmpich.so.12", "libmpi_abi.so.1");
    /** Every library that Weft knows, by the name that the system's loader finds. */
    public static final List<String> ANY_LIBRARY =
            Stream.concat(OPEN_MPI.stream(), MPICH.stream()).toList();

    public static Optional<MpiLaunch> detect(Map<String, String> environment) {
        return read(
                        environment,
                        "Open MPI's mpiexec",
                        "OMPI_COMM_WORLD_RANK",
                        "OMPI_COMM_WORLD_SIZE",
                        "OMPI_COMM_WORLD_LOCAL_SIZE",
                        OPEN_MPI)
                .or(() -> read(environment, "Hydra's mpiexec", "PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", MPICH))
                // A batch script has SLURM_PROCID too, but no step.
                .or(() -> read(
                        environment,
                        "srun",
                        "SLURM_PROCID",
                        "SLURM_STEP_NUM_TASKS",
                        "SLURM_STEP_TASKS_PER_NODE",
                        ANY_LIBRARY));
    }

    private static Optional<MpiLaunch> read(
            Map<String, String> environment,
            String name,
            String rank,
            String size,
            String onHost,
            List<String> libraries) {
        String rankValue = environment.get(rank);
        String sizeValue = environment.get(size);
        if (rankValue == null || sizeValue == null) {
            return Optional.empty();
        }
        // Slurm writes "4(x2),3", with the largest count first.
        String hostValue = environment.getOrDefault(onHost, environment.getOrDefault("SLURM_STEP_TASKS_PER_NODE", "1"))
                .split("\\D")[0];
        return Optional.of(new MpiLaunch(
                name,
                Integer.parseInt(rankValue),
                Integer.parseInt(sizeValue),
                Integer.parseInt(hostValue),
                libraries));
    }
}
