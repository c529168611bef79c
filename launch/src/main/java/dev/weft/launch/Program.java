package dev.weft.launch;

import dev.weft.BadInputException;
import dev.weft.Weft;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each rank runs. The class path is in addition to the runtime's own. */
public record Program(List<Path> classPath, String mainClass, List<String> arguments, boolean usesVectors) {
    /** A user's source file, jar or class. */
    public static Program resolve(String name, List<Path> classPath, List<String> arguments) {
        List<Path> absolute = classPath.stream().map(Path::toAbsolutePath).toList();
        if (!name.endsWith(".java") && !name.endsWith(".jar")) {
            return new Program(absolute, name, arguments, false);
        }
        Path file = Path.of(name).toAbsolutePath();
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("there is no file " + name);
        }
        if (name.endsWith(".jar")) {
            return new Program(prepend(file, absolute), mainClassOf(file), arguments, false);
        }
        CompiledSource compiled = CompiledSource.of(
                file, Stream.concat(runtime().stream(), absolute.stream()).toList());
        return new Program(
                prepend(compiled.classes(), absolute), compiled.mainClass(), arguments, compiled.usesVectors());
    }

    /** A main class of this JVM's own class path, such as one of Weft's commands. */
    public static Program ofOwn(Class<?> mainClass, List<String> arguments) {
        List<Path> own = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
        return new Program(
                own,
                mainClass.getName(),
                arguments,
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
    }

    static List<Path> runtime() {
        return Stream.of(Weft.class, RankMain.class)
                .map(type -> Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString())))
                .distinct()
                .toList();
    }

    static String join(List<Path> classPath) {
        return classPath.stream().map(Path::toString).distinct().collect(Collectors.joining(File.pathSeparator));
    }

    private static List<Path> prepend(Path first, List<Path> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private static String mainClassOf(Path jar) {
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            String name = manifest == null ? null : manifest.getMainAttributes().getValue("Main-Class");
            if (name == null) {
                throw new BadInputException(jar + " names no Main-Class. Run it as: weft run -cp " + jar + " CLASS");
            }
            return name;
        } catch (IOException cause) {
            throw new BadInputException(jar + " is not a jar: " + cause.getMessage(), cause);
        }
    }
}
