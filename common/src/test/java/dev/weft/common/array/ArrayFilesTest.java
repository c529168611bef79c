package dev.weft.common.array;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrayFilesTest {
    @TempDir
    Path folder;

    private static NdArray sample(boolean complex) {
        Random random = new Random(1);
        double[] re = random.ints(30, -99, 99).asDoubleStream().toArray();
        return NdArray.of(
                re, complex ? random.ints(30, -99, 99).asDoubleStream().toArray() : null, 2, 3, 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.npy", "a.npz", "a.mat", "a.nii", "A.NII.GZ", "a.cfl"})
    void readsWhatItWrote(String name) {
        for (NdArray array : List.of(
                sample(false),
                sample(true),
                sample(false).asSingle(),
                sample(true).asSingle())) {
            ArrayFiles.write(folder.resolve(name), "values", array);
            assertThat(ArrayFiles.read(folder.resolve(name)).relativeError(array))
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.npy", "a.npz", "a.mat", "a.nii", "a.nii.gz", "a.cfl"})
    void refusesATruncatedFile(String name) throws IOException {
        Path file = folder.resolve(name);
        ArrayFiles.write(file, "values", sample(true));
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {0, 7, whole.length / 2, whole.length - 30}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> ArrayFiles.read(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(name);
        }
    }

    @Test
    void refusesAHeaderThatClaimsTerabytes() throws IOException {
        Path npy = npy("'descr': '<f8', 'fortran_order': False, 'shape': (1000000, 1000000)", new byte[8]);
        Files.writeString(folder.resolve("a.hdr"), "# Dimensions\n1000000 1000000 1\n");
        Path cfl = Files.write(folder.resolve("a.cfl"), new byte[8]);
        Path nifti = folder.resolve("a.nii");
        ArrayFiles.write(nifti, "values", sample(false));
        byte[] bytes = Files.readAllBytes(nifti);
        Arrays.fill(bytes, 42, 48, (byte) 0x7f);
        for (Path file : List.of(npy, cfl, Files.write(nifti, bytes))) {
            assertThatThrownBy(() -> ArrayFiles.read(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("claims the shape");
        }
    }

    @Test
    void readsBigEndianUnsignedIntegersInFortranOrder() throws IOException {
        NdArray array = ArrayFiles.read(npy(
                "'descr': '>u2', 'fortran_order': True, 'shape': (2, 3)",
                new byte[] {0, 1, 0, 2, 0, 3, 0, 4, 1, 0, -1, -1}));
        assertThat(array.shape()).containsExactly(2, 3);
        assertThat(array.re()).containsExactly(1, 3, 256, 2, 4, 65535);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.npz", "a.mat"})
    void asksWhichOfSeveralArrays(String name) {
        Path file = folder.resolve(name);
        ArrayFiles.write(file, Map.of("first", sample(false), "second", sample(true)));
        assertThat(ArrayFiles.read(file + ":second").isComplex()).isTrue();
        assertThatThrownBy(() -> ArrayFiles.read(file)).hasMessageContainingAll("first", "second", "choose one");
        assertThatThrownBy(() -> ArrayFiles.read(file + ":third")).hasMessageContainingAll("third", "first");
    }

    @Test
    void keepsTheVoxelSizeInNifti() {
        ArrayFiles.write(folder.resolve("a.nii"), "values", sample(false).withVoxelSize(0.002, 0.0005, 0.004));
        assertThat(ArrayFiles.read(folder.resolve("a.nii")).voxelSize()).containsExactly(0.002, 0.0005, 0.004);
    }

    @Test
    void turnsAVolumeUprightByItsSformOrItsQform() throws IOException {
        Path file = folder.resolve("a.nii");
        NdArray stored = sample(false).withVoxelSize(0.001, 0.002, 0.004);
        ArrayFiles.write(file, "values", stored);
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        Files.write(file, bytes.putFloat(280, -1).putFloat(300, -2).array());
        assertThat(ArrayFiles.readUpright(file).re())
                .isEqualTo(stored.flip(0).flip(1).re());

        // A quarter turn about z takes the first axis to the front, and the second to the left.
        Files.write(
                file,
                bytes.putShort(254, (short) 0)
                        .putShort(252, (short) 1)
                        .putFloat(264, (float) Math.sqrt(0.5))
                        .array());
        assertThat(ArrayFiles.readUpright(file).re())
                .isEqualTo(stored.flip(1).transpose(1, 0, 2).re());
        assertThat(ArrayFiles.readUpright(file).voxelSize()).containsExactly(0.002, 0.001, 0.004);
    }

    @Test
    void movesAxes() {
        NdArray array = sample(false);
        assertThat(array.transpose(2, 0, 1).get(4, 1, 2)).isEqualTo(array.get(1, 2, 4));
        assertThat(array.flip(1).get(1, 0, 3)).isEqualTo(array.get(1, 2, 3));
        assertThat(array.slice(1, 2).get(1, 3)).isEqualTo(array.get(1, 2, 3));
    }

    private Path npy(String fields, byte[] data) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (byte) (fields.length() + 2), 0});
        bytes.write(("{" + fields + "}").getBytes(UTF_8));
        bytes.write(data);
        return Files.write(folder.resolve("a.npy"), bytes.toByteArray());
    }
}
