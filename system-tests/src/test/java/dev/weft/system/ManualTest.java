package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's programs compile and run, and its links lead somewhere. */
class ManualTest {
    private static final Pattern SNIPPET = Pattern.compile("(?ms)^```java\n(.*?)^```");
    private static final Pattern CLASS = Pattern.compile("(?m)^public class (\\w+)");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
    /** A snippet that reads the user's own data is only compiled. */
    private static final Pattern USERS_FILE = Pattern.compile("\\.(h5|toml)\"");

    private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");
    private static final String IMPORTS = Stream.of(
                    "dev.weft",
                    "dev.weft.memory",
                    "dev.weft.message",
                    "dev.weft.message.algorithm",
                    "dev.weft.team",
                    "dev.weft.trace",
                    "java.nio.file",
                    "java.util")
            .map(name -> "import " + name + ".*;\n")
            .collect(Collectors.joining());

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Needs.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(Needs.ROOT.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadToFiles(Path page) throws IOException {
        assertThat(LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void snippetsCompileAndRun(Path page, @TempDir Path folder) throws Exception {
        List<MatchResult> snippets =
                SNIPPET.matcher(Files.readString(page)).results().toList();
        for (int index = 0; index < snippets.size(); index++) {
            String source = program(snippets.get(index).group(1), "Snippet" + index);
            String name =
                    CLASS.matcher(source).results().findFirst().orElseThrow().group(1);
            Path file = Files.writeString(folder.resolve(name + ".java"), source);
            StringWriter log = new StringWriter();
            int status = ToolProvider.findFirst("javac")
                    .orElseThrow()
                    .run(
                            new PrintWriter(log),
                            new PrintWriter(log),
                            "-proc:none",
                            "-cp",
                            libraries(),
                            "-d",
                            folder.toString(),
                            file.toString());
            assertThat(status).as(log::toString).isZero();
            if (!USERS_FILE.matcher(source).find()) {
                run(folder, name);
            }
        }
    }

    /** A fragment runs on four ranks if it uses {@code world}, and on a cluster if it uses {@code cluster}. */
    private static String program(String snippet, String name) {
        if (CLASS.matcher(snippet).find()) {
            return snippet;
        }
        String imports =
                IMPORT.matcher(snippet).results().map(MatchResult::group).collect(Collectors.joining("\n"));
        String body = IMPORT.matcher(snippet).replaceAll("");
        if (body.contains("cluster") && !body.contains("cluster ->")) {
            body = "Weft.local(2).threads(2).run(cluster -> {\n" + body + "});";
        } else if (body.contains("world") && !body.contains("world ->")) {
            body = "Weft.local(4).spmd(world -> {\n" + body + "});";
        }
        return IMPORTS + imports + "\npublic class " + name
                + " { public static void main(String[] args) throws Exception {\n" + body + "}}";
    }

    private static String libraries() throws IOException {
        try (Stream<Path> jars = Files.list(Needs.ROOT.resolve("cli/target/lib"))) {
            return jars.map(Path::toString).filter(jar -> jar.endsWith(".jar")).collect(Collectors.joining(":"));
        }
    }

    private static void run(Path classes, String name) throws Exception {
        ClassLoader outer = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, outer)) {
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } finally {
            Thread.currentThread().setContextClassLoader(outer);
        }
    }
}
