package dev.weft.cli;

import dev.weft.BadInputException;
import dev.weft.job.ProcessNode;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The weft command. */
@Command(
        name = "weft",
        description = "Runs one Java program across processes and hosts, with shared memory, messages or both.",
        footer = "%nExample:%n  weft run -n 2 examples/Heat.java",
        mixinStandardHelpOptions = true,
        version = "weft 0.1.0",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = true)
public final class Main {
    /** By name, so that only the command that runs is loaded: each costs start-up time, and some need the vector module. */
    private static final List<String> COMMANDS =
            List.of("run", "mri", "plan", "swm", "kernel", "bench", "study", "tune", "model", "report", "doctor");

    private static final List<String> STUDIES = List.of("mri", "plan", "protocols", "flush", "service");

    private Main() {}

    public static void main(String[] arguments) {
        int status = commandLine(arguments).execute(arguments);
        // A rank ends as a Java program does, once its threads have.
        if (status != 0 || !ProcessNode.isPartOfJob()) {
            System.exit(status);
        }
    }

    static CommandLine commandLine(String... arguments) {
        CommandLine line = new CommandLine(new Main());
        addSubcommands(line, "", COMMANDS, List.of(arguments));
        line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Main::execute)
                .setExecutionExceptionHandler(Main::report);
        Optional.ofNullable(line.getSubcommands().get("run")).ifPresent(run -> run.setStopAtPositional(true));
        return line;
    }

    /** The command "study mri" is the class StudyMriCommand. */
    private static void addSubcommands(CommandLine parent, String prefix, List<String> names, List<String> words) {
        boolean named = !words.isEmpty() && names.contains(words.getFirst());
        for (String name : named ? words.subList(0, 1) : names) {
            String stem = prefix + Character.toUpperCase(name.charAt(0)) + name.substring(1);
            CommandLine command =
                    new CommandLine(Class.forName(Main.class.getModule(), "dev.weft.cli." + stem + "Command"));
            parent.addSubcommand(name, command);
            if (name.equals("study")) {
                addSubcommands(command, stem, STUDIES, named ? words.subList(1, words.size()) : List.of());
            }
        }
    }

    private static int execute(CommandLine.ParseResult parsed) {
        CommandLine last = parsed.asCommandLineList().getLast();
        try {
            OverwriteGuard.check(last.getCommandSpec());
        } catch (BadInputException refused) {
            throw new CommandLine.ExecutionException(last, "an output was refused", refused);
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int report(Exception failure, CommandLine line, CommandLine.ParseResult parsed) throws Exception {
        if (ProcessNode.isPartOfJob()) {
            ProcessNode.get().fail(failure);
        }
        if (!(failure instanceof BadInputException)) {
            throw failure;
        }
        line.getErr().println("weft: " + failure.getMessage());
        return 2;
    }
}
