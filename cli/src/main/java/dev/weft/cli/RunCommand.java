package dev.weft.cli;

import dev.weft.launch.JobSpec;
import dev.weft.launch.Launcher;
import dev.weft.launch.Program;
import dev.weft.launch.RankMain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a program on several nodes. Under mpiexec or srun, become one rank of that job.",
        footer = "%nExamples:%n  weft run -n 2 examples/Heat.java 2048%n  weft run --hosts alpha,beta model.jar")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private JobOptions job;

    @Option(
            names = {"-cp", "--class-path"},
            split = ":",
            paramLabel = "PATH",
            description = "Jars and folders of classes.")
    private List<Path> classPath = new ArrayList<>();

    @Parameters(index = "0", paramLabel = "PROGRAM", description = "A .java file, a jar, or a class.")
    private String name;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's arguments.")
    private List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() {
        JobSpec spec = job.spec();
        boolean isRank = JobOptions.joinRunningJob(spec);
        Program program = Program.resolve(name, classPath, arguments);
        if (!isRank) {
            return Launcher.run(spec, program);
        }
        RankMain.become(program);
        return 0;
    }
}
