package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import dev.weft.common.Resources;
import dev.weft.study.model.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of a primitive or a cache table, as words, without comments and without the version. */
record Source(String name, List<Line> lines) {
    static final int VERSION = 1;

    private static final Pattern WORD = Pattern.compile("\\w+|[=!<>]=|\\S");

    record Line(int number, List<String> words) {}

    static Source of(String name, String text) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            Matcher words = WORD.matcher(line.replaceFirst("#.*", ""));
            List<String> found = words.results().map(word -> word.group()).toList();
            if (!found.isEmpty()) {
                lines.add(new Line(number, found));
            }
        }
        if (lines.isEmpty() || !String.join(" ", lines.getFirst().words()).equalsIgnoreCase("version " + VERSION)) {
            throw new BadInputException(
                    name + " must start with the line 'version " + VERSION + "', the version that this Weft reads");
        }
        return new Source(name, lines.subList(1, lines.size()));
    }

    /** One of the built-in texts, in any letter case, or else a file. */
    static Source find(String name, List<String> builtIn, String suffix) {
        for (String known : builtIn) {
            if (known.equalsIgnoreCase(name)) {
                return of(known, Resources.text(Source.class, known + suffix));
            }
        }
        if (!Files.exists(Path.of(name))) {
            throw new BadInputException("'" + name + "' is neither a file nor one of " + builtIn);
        }
        return of(name, TextFile.read(Path.of(name)));
    }

    BadInputException error(int line, String problem) {
        return new BadInputException(name + ", line " + line + ": " + problem);
    }
}
