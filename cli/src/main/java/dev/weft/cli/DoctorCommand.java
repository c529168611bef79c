package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.common.Json;
import dev.weft.job.ProcessNode;
import dev.weft.launch.Doctor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description =
                "Check the JDK, the cores, shared memory and MPI, run a small job on each engine, and say how to mend what fails.",
        footer = "%nExamples:%n  weft doctor%n  weft doctor --hosts alpha,beta")
final class DoctorCommand implements Callable<Integer> {
    private record Report(int version, boolean ok, List<Doctor.Finding> findings) {}

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private JobOptions job;

    @Override
    public Integer call() {
        if (ProcessNode.isPartOfJob()) {
            throw new BadInputException("weft doctor starts jobs of its own: run it without mpiexec or srun");
        }
        List<Doctor.Finding> findings = new ArrayList<>();
        Doctor.examine(job.spec(), finding -> {
            findings.add(finding);
            if (!json) {
                String text = (finding.detail() + "\n" + finding.remedy()).strip();
                System.out.printf(
                        "%-8s %-14s %s%n",
                        finding.verdict(), finding.subject(), text.indent(24).strip());
            }
        });
        boolean ok = findings.stream().noneMatch(finding -> finding.verdict() == Doctor.Verdict.FAILED);
        if (json) {
            Json.print(new Report(1, ok, findings));
        }
        return ok ? 0 : 1;
    }
}
