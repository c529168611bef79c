package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No command writes over a file that it was given to read. */
class OverwriteTest {
    @TempDir
    Path folder;

    /** In a command line, @ stands for the folder. */
    private Run weft(String line) {
        return Run.weft(List.of(line.replace("@", folder + "/").split(" ")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    in.java | run --trace @in.java @in.java
                    in.txt  | run --trace @in.txt examples/Heat.java --data=@in.txt
                    in.mat  | mri --kspace @in.mat:raw --out @link.mat
                    in.hdr  | mri --kspace @in.hdr --out @in.cfl
                    in.cfl  | mri --kspace @in --out-coils @in.hdr
                    in.csv  | study plan @ --report @in.csv
                    in.nii  | plan --demo --evaluate @in.nii --dose @in.nii
                    in.bin  | swm --resume @in.bin --map u=@in.bin
                    in.txt  | tune --hostfile @in.txt -o @in.txt
                    in.csv  | model predict --topology @in.csv --report @./in.csv
                    in.prim | model coherence --primitive SR1,@in.prim --report @in.prim
                    in.txt  | model fit @in.txt --out @in.txt
                    in.json | report @in.json --out @in.json
                    """)
    void anOutputMayNotReplaceAnInput(String name, String line) throws IOException {
        Path input = Files.writeString(folder.resolve(name), "measured");
        Files.createSymbolicLink(folder.resolve("link.mat"), input);
        Run run = weft(line);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("weft: cannot write").contains("part of the input");
        assertThat(input).hasContent("measured");
    }

    @Test
    void twoOutputsMayNotShareAFile() {
        Run run = weft("mri --demo --out @a.cfl --out-coils @a.hdr");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("two things");
    }

    @Test
    void namesThatOnlyEndAlikeAreDifferentFiles() {
        weft("swm --truncation 10 --steps 2 --out @fields-n=2 --save @state-n=2 --map @at-12:00.png --map u=@at-12:30.png")
                .output();
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("fields-n=2", "state-n=2", "at-12:00.png", "at-12:30.png");
    }

    @Test
    void aRestartFileMayReplaceTheOneThatItResumes() throws IOException {
        weft("swm --truncation 10 --steps 2 --save @state").output();
        byte[] first = Files.readAllBytes(folder.resolve("state"));
        weft("swm --resume @state --steps 2 --save @state").output();
        assertThat(Files.readAllBytes(folder.resolve("state"))).isNotEqualTo(first);
    }
}
