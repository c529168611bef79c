package dev.weft.cli;

import dev.weft.common.OutputFile;
import dev.weft.common.array.ArrayFiles;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Refuses a command line whose outputs would replace each other, or a file that any of its other words names. */
final class OverwriteGuard {
    private OverwriteGuard() {}

    static void check(CommandSpec command) {
        List<Path> outputs = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            Written mark = mark(argument);
            if (mark != null && !argument.stringValues().isEmpty()) {
                outputs.addAll(files(argument).toList());
                OutputFile.checkApart(files(argument).toList(), inputs(command, mark));
            }
        }
        if (outputs.size() > 1) {
            OutputFile.checkApart(outputs, List.of());
        }
    }

    private static List<Path> inputs(CommandSpec command, Written output) {
        List<? extends ArgSpec> replaceable =
                Stream.of(output.mayReplace()).map(command::findOption).toList();
        return command.args().stream()
                .filter(argument -> mark(argument) == null && !replaceable.contains(argument))
                .flatMap(OverwriteGuard::files)
                .filter(Files::exists)
                .toList();
    }

    private static @Nullable Written mark(ArgSpec argument) {
        return argument.userObject() instanceof Field field ? field.getAnnotation(Written.class) : null;
    }

    private static Stream<Path> files(ArgSpec argument) {
        boolean takesPaths = argument.auxiliaryTypes()[0] == Path.class;
        return argument.stringValues().stream()
                .flatMap(word -> takesPaths ? Stream.of(Path.of(word)) : mentionedIn(word, mark(argument) == null))
                .flatMap(file -> ArrayFiles.partsOf(file).stream());
    }

    /** As FILE or KEY=FILE. An input may go on to name one of the file's arrays. */
    private static Stream<Path> mentionedIn(String word, boolean isRead) {
        Function<String, Path> file = isRead ? ArrayFiles::fileOf : Path::of;
        try {
            return Stream.of(file.apply(word), file.apply(word.replaceFirst("^[-.\\p{Alpha}]+=", "")))
                    .distinct();
        } catch (InvalidPathException _) {
            return Stream.empty();
        }
    }
}
