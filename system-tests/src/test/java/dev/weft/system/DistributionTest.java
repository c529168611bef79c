package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionTest {
    private static final int NOBODY = 65534;

    @Test
    void runsThroughALinkFromAReadOnlyFolderAsAnotherUser(@TempDir Path folder) throws IOException {
        Needs.root();
        Path installed = Files.createDirectory(folder.resolve("my programs"));
        Path home = Files.createDirectory(folder.resolve("home"));
        Run.of("tar", "-xzf", "cli/target/weft-0.1.0.tar.gz", "--strip-components=1", "-C", installed)
                .output();
        Run.of("chmod", "-R", "a+rX,a-w", installed).output();
        Run.of("chown", NOBODY, home).output();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path link = Files.createSymbolicLink(home.resolve("weft"), installed.resolve("bin/weft"));
        List<Object> weft = List.of(
                Needs.program("setpriv"),
                "--reuid=" + NOBODY,
                "--regid=" + NOBODY,
                "--clear-groups",
                "env",
                "-i",
                "-C",
                home,
                "PATH=/usr/bin:/bin",
                "HOME=" + home,
                "JAVA_HOME=" + System.getProperty("java.home"),
                link);

        assertThat(Run.of(weft, "run", "-n", 2, installed.resolve("examples/Ring.java")))
                .isEqualTo(new Run(0, "2 ranks, total 3\n", ""));
        Run kernel = Run.of(weft, "kernel", "ep", "--class", "S", "-n", 2, "--json");
        assertThat(kernel.output()).containsPattern("\"verified\" ?: true");
        assertThat(kernel.err()).doesNotContain("WARNING");
        assertThat(installed.resolve("share/bash-completion/completions/weft"))
                .content()
                .contains("--hosts", "protocols");
        assertThat(installed.resolve("licenses/THIRD-PARTY.txt")).content().contains("picocli", "jhdf", "echarts");
    }
}
