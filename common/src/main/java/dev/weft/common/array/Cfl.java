package dev.weft.common.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.common.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** BART's pair of files: the shape as text in .hdr, and single-precision complex numbers in Fortran order in .cfl. */
final class Cfl {
    private static final Encoding ENCODING = new Encoding('c', 8, ByteOrder.LITTLE_ENDIAN);
    private static final String HEADING = "# Dimensions";
    private static final int AXES = 16;
    private static final int LONGEST_HEADER = 1 << 16;

    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,18}\\b\\s*)+");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private Cfl() {}

    static List<Path> parts(Path file) {
        return List.of(sibling(file, ".cfl"), sibling(file, ".hdr"));
    }

    private static Path sibling(Path file, String ending) {
        String name = String.valueOf(file.getFileName());
        return file.resolveSibling(name.substring(0, name.lastIndexOf('.')) + ending);
    }

    /** BART pads every shape with ones, which are dropped from its end. */
    static NdArray read(Path file) throws IOException {
        List<String> lines;
        try (InputStream in = Files.newInputStream(sibling(file, ".hdr"))) {
            lines = new String(in.readNBytes(LONGEST_HEADER), UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
        String extents = lines.stream()
                .dropWhile(line -> !line.endsWith(HEADING))
                .skip(1)
                .findFirst()
                .orElse("");
        if (extents.length() > AXES * 20 || !NUMBERS.matcher(extents).matches()) {
            throw new IOException("its .hdr file has no line of numbers under '" + HEADING + "'");
        }
        long[] shape = SPACES.splitAsStream(extents).mapToLong(Long::parseLong).toArray();
        int rank = shape.length;
        while (rank > 1 && shape[rank - 1] == 1) {
            rank--;
        }
        Path data = sibling(file, ".cfl");
        try (InputStream in = Files.newInputStream(data)) {
            return ENCODING.read(in, Files.size(data), Arrays.copyOf(shape, rank), true);
        }
    }

    static void write(Path file, NdArray array) {
        String extents = IntStream.range(0, Math.max(AXES, array.rank()))
                .mapToObj(axis -> (axis < array.rank() ? array.extent(axis) : 1) + " ")
                .collect(Collectors.joining());
        // Nested, so that neither file is replaced until both are written.
        OutputFile.write(sibling(file, ".hdr"), header -> {
            Files.writeString(header, HEADING + "\n" + extents + "\n");
            OutputFile.write(sibling(file, ".cfl"), data -> {
                try (OutputStream out = Files.newOutputStream(data)) {
                    ENCODING.write(array.reverseAxes(), out);
                }
            });
        });
    }
}
