package dev.weft.common.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.BadInputException;
import dev.weft.common.InputFile;
import dev.weft.common.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Reads and writes arrays by the ending of the file's name: .npy, .npz, .mat, .nii, .nii.gz and .cfl. A file that
 * cannot be used is a {@link BadInputException} that names it. A file is written whole or not at all.
 */
public final class ArrayFiles {
    private enum Format {
        NPY(".npy"),
        NPZ(".npz"),
        MATLAB(".mat"),
        NIFTI(".nii"),
        ZIPPED_NIFTI(".nii.gz"),
        CFL(".cfl", ".hdr");

        private final String[] endings;

        Format(String... endings) {
            this.endings = endings;
        }

        static Optional<Format> find(Path file) {

            return Stream.of(values())
                    .filter(format -> InputFile.endsIn(file, format.endings))
                    .findFirst();
        }

        static Format of(Path file) {
            return find(file)
                    .orElseThrow(() -> new BadInputException(file + " is no array file: its name must end in "
                            + Stream.of(values())
                                    .map(format -> format.endings[0])
                                    .collect(Collectors.joining(", "))));
        }
    }

    private ArrayFiles() {}

    /** Reads {@code FILE} or {@code FILE:variable}, as a user types it. BART's files may go without their ending. */
    public static NdArray read(String source) {
        Path file = fileOf(source);
        return namesVariable(source) ? read(file, source.substring(source.lastIndexOf(':') + 1)) : read(file);
    }

    /** The file that {@link #read(String)} reads. */
    public static Path fileOf(String source) {
        if (namesVariable(source)) {
            return Path.of(source.substring(0, source.lastIndexOf(':')));
        }
        Path bart = Path.of(source + ".cfl");
        return !isArrayFile(Path.of(source)) && Files.exists(bart) ? bart : Path.of(source);
    }

    private static boolean namesVariable(String source) {
        return source.lastIndexOf(':') > 0 && !Files.exists(Path.of(source));
    }

    /** The file's only numeric array. */
    public static NdArray read(Path file) {
        return InputFile.read(file, () -> switch (Format.of(file)) {
            case NPY -> {
                try (InputStream in = Files.newInputStream(file)) {
                    yield Npy.read(in, Files.size(file));
                }
            }
            case NIFTI, ZIPPED_NIFTI -> Nifti.read(file, false);
            case CFL -> Cfl.read(file);
            case NPZ, MATLAB -> {
                Archive archive = archive(file);
                List<String> names = archive.names(file);
                if (names.size() != 1) {
                    throw new IOException(
                            names.isEmpty()
                                    ? "it holds no numeric array"
                                    : "it holds the arrays " + String.join(", ", names) + "; choose one, as in " + file
                                            + ":" + names.getFirst());
                }
                yield archive.read(file, names.getFirst());
            }
        });
    }

    /**
     * A NIfTI volume, turned by its sform or else its qform so that its axes run to the right, the front and the head.
     * {@link #read(Path)} gives the axes as they are stored.
     */
    public static NdArray readUpright(Path nifti) {
        return InputFile.read(nifti, () -> Nifti.read(nifti, true));
    }

    /** One array of a .npz or .mat file. */
    public static NdArray read(Path file, String variable) {
        List<String> names = variables(file);
        if (!names.contains(variable)) {
            throw new BadInputException(file + " has no numeric array '" + variable + "'; it has "
                    + (names.isEmpty() ? "none" : String.join(", ", names)));
        }
        return InputFile.read(file, () -> archive(file).read(file, variable));
    }

    /** The names of the numeric arrays in a .npz or .mat file. */
    public static List<String> variables(Path file) {
        return InputFile.read(file, () -> archive(file).names(file));
    }

    private static Archive archive(Path file) throws IOException {
        return switch (Format.of(file)) {
            case NPZ -> new Npz();
            case MATLAB -> {
                try (InputStream in = Files.newInputStream(file)) {
                    yield new String(in.readNBytes(10), UTF_8).equals("MATLAB 7.3") ? new Matlab73() : new Matlab5();
                }
            }
            default -> throw new IOException("only .npz and .mat files hold named arrays");
        };
    }

    public static boolean isArrayFile(Path file) {
        return Format.find(file).isPresent();
    }

    /** The files that reading or writing this one touches: itself, or both of BART's. */
    public static List<Path> partsOf(Path file) {
        return InputFile.endsIn(file, Format.CFL.endings) ? Cfl.parts(file) : List.of(file);
    }

    /** Writes one array. Formats that name their arrays give it this name. */
    public static void write(Path file, String name, NdArray array) {
        Format format = Format.of(file);
        switch (format) {
            case NPZ, MATLAB -> write(file, Map.of(name, array));
            case CFL -> Cfl.write(file, array);
            case NPY, NIFTI, ZIPPED_NIFTI ->
                OutputFile.write(file, temporary -> {
                    try (OutputStream plain = Files.newOutputStream(temporary);
                            OutputStream out =
                                    format == Format.ZIPPED_NIFTI ? new GZIPOutputStream(plain, 1 << 16) : plain) {
                        if (format == Format.NPY) {
                            Npy.write(array, out);
                        } else {
                            Nifti.write(array, out);
                        }
                    }
                });
        }
    }

    /** Writes named arrays to a .npz or a MATLAB 5 file. */
    public static void write(Path file, Map<String, NdArray> arrays) {
        switch (Format.of(file)) {
            case NPZ -> OutputFile.write(file, temporary -> Npz.write(temporary, arrays));
            case MATLAB -> OutputFile.write(file, temporary -> Matlab5.write(temporary, arrays));
            default ->
                throw new BadInputException("cannot write " + file + ": only .npz and .mat files hold several arrays");
        }
    }
}
