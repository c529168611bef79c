package dev.weft.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A source file's classes, compiled once for all nodes and kept for the next run. Other source files beside it are
 * found as {@code java File.java} finds them; a program that uses any is compiled every time.
 */
record CompiledSource(Path classes, String mainClass, boolean usesVectors) {
    private static final Pattern PACKAGE = Pattern.compile("^\\s*package\\s+([\\w.]+)\\s*;", Pattern.MULTILINE);
    private static final Duration KEPT = Duration.ofDays(7);

    static CompiledSource of(Path file, List<Path> classPath) {
        try {
            String source = new String(Files.readAllBytes(file), UTF_8);
            Matcher declared = PACKAGE.matcher(source);
            String prefix = declared.find() ? declared.group(1) + "." : "";
            String name = file.getFileName().toString().replaceFirst("\\.java$", "");
            boolean usesVectors = source.contains("jdk.incubator.vector");
            Path cache = UserCache.folder("classes");
            Path kept = cache.resolve(key(name + source, classPath));
            if (!Files.isDirectory(kept)) {
                prune(cache);
                Path fresh = Files.createTempDirectory(cache, "compiled");
                if (!compile(file, prefix, classPath, fresh, usesVectors)
                        || classPath.stream().skip(2).anyMatch(Files::isDirectory)) {
                    kept = fresh;
                } else if (!fresh.toFile().renameTo(kept.toFile())) {
                    UserCache.delete(fresh); // another rank was first
                }
            }
            Files.setLastModifiedTime(kept, FileTime.fromMillis(System.currentTimeMillis()));
            return new CompiledSource(kept, prefix + name, usesVectors);
        } catch (IOException cause) {
            throw new BadInputException("cannot compile " + file + ": " + cause, cause);
        }
    }

    private static String key(String source, List<Path> classPath) {
        StringBuilder inputs = new StringBuilder(source).append(Runtime.version());
        classPath.forEach(entry -> inputs.append(entry).append(entry.toFile().lastModified()));
        return UUID.nameUUIDFromBytes(inputs.toString().getBytes(UTF_8)).toString();
    }

    /** Returns whether the file needed no other. */
    private static boolean compile(Path file, String prefix, List<Path> classPath, Path classes, boolean usesVectors)
            throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(
                        () -> new BadInputException("running a .java file needs a JDK, and this Java has no compiler"));
        Path root = requireNonNull(file.getParent());
        for (long level = prefix.chars().filter(c -> c == '.').count();
                level > 0 && root.getParent() != null;
                level--) {
            root = root.getParent();
        }
        List<String> arguments = new ArrayList<>(List.of(
                "-g",
                "-proc:none",
                "-nowarn",
                "-verbose",
                "-d",
                classes.toString(),
                "-cp",
                Program.join(classPath),
                "-sourcepath",
                root.toString(),
                file.toString()));
        if (usesVectors) {
            arguments.add("--add-modules=jdk.incubator.vector");
        }
        StringWriter log = new StringWriter();
        int status = javac.run(new PrintWriter(log), new PrintWriter(log), arguments.toArray(String[]::new));
        if (status != 0) {
            UserCache.delete(classes);
            String errors =
                    log.toString().lines().filter(line -> !line.startsWith("[")).collect(Collectors.joining("\n"));
            throw new BadInputException(file.getFileName() + " does not compile:\n" + errors);
        }
        return log.toString()
                        .lines()
                        .filter(line -> line.startsWith("[") && line.contains("FileObject[") && line.contains(".java"))
                        .count()
                <= 1;
    }

    private static void prune(Path cache) throws IOException {
        try (Stream<Path> entries = Files.list(cache)) {
            for (Path entry : entries.toList()) {
                long modified = entry.toFile().lastModified();
                if (modified > 0 && System.currentTimeMillis() - modified > KEPT.toMillis()) {
                    UserCache.delete(entry);
                }
            }
        }
    }
}
