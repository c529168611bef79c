package dev.weft.apps.swm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.BadInputException;
import dev.weft.apps.swm.sphere.Spectrum;
import dev.weft.common.InputFile;
import dev.weft.common.OutputFile;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/** A {@link State} on disk, bit for bit and whatever the decomposition. The layout is in docs/swm.md. */
public final class RestartFile {
    private static final byte[] MAGIC = "WEFT-SWM".getBytes(UTF_8);
    private static final int VERSION = 1;

    private record Header(Problem problem, long step) {}

    private RestartFile() {}

    /** Writes the file whole or not at all. */
    public static void write(Path file, State state) {
        OutputFile.write(file, temporary -> {
            CRC32 checksum = new CRC32();
            try (DataOutputStream out = new DataOutputStream(
                    new CheckedOutputStream(new BufferedOutputStream(Files.newOutputStream(temporary)), checksum))) {
                Problem problem = state.problem();
                out.write(MAGIC);
                out.writeInt(VERSION);
                out.writeUTF(problem.testCase().toString());
                out.writeInt(problem.truncation());
                out.writeInt(problem.levels());
                writeDoubles(out, problem.dt(), problem.k4(), problem.viscosity(), problem.filter(), problem.tilt());
                out.writeLong(state.step());
                out.writeDouble(state.meanGeopotential());
                writeDoubles(out, state.ground());
                for (int level = 0; level < problem.levels(); level++) {
                    writeDoubles(out, state.level(level));
                }
                out.writeInt((int) checksum.getValue());
            }
        });
    }

    private static void writeDoubles(DataOutputStream out, double... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
        bytes.asDoubleBuffer().put(values);
        out.write(bytes.array());
    }

    /** A run of no steps yet from a file. It reads the header now, and leaves the rest to rank or node 0. */
    public static Forecast resuming(Path file) {
        Header header = InputFile.read(file, () -> {
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
                return header(file, in);
            }
        });
        return new Forecast(header.problem, () -> read(file), header.step, 0, 0, Observer.NONE);
    }

    private static Header header(Path file, DataInputStream in) throws IOException {
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException("it is no restart file of weft swm");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("it has version " + version + ", and this Weft reads version " + VERSION);
        }
        try {
            Problem problem = new Problem(
                    TestCase.named(in.readUTF()),
                    in.readInt(),
                    in.readInt(),
                    in.readDouble(),
                    in.readDouble(),
                    in.readDouble(),
                    in.readDouble(),
                    in.readDouble());
            if (Files.size(file)
                    < (long) Double.BYTES * problem.levels() * State.LISTS_PER_LEVEL * listLength(problem)) {
                throw new EOFException();
            }
            return new Header(problem, in.readLong());
        } catch (BadInputException nonsense) {
            throw new IOException("it is damaged: " + nonsense.getMessage(), nonsense);
        }
    }

    private static int listLength(Problem problem) {
        return Spectrum.listedAt(problem.truncation(), problem.truncation() + 1);
    }

    public static State read(Path file) {
        return InputFile.read(file, () -> {
            CRC32 checksum = new CRC32();
            try (DataInputStream in = new DataInputStream(
                    new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), checksum))) {
                Header header = header(file, in);
                double mean = in.readDouble();
                double[] ground = readDoubles(in, 2 * listLength(header.problem));
                double[][] levels = new double[header.problem.levels()][];
                for (int level = 0; level < levels.length; level++) {
                    levels[level] = readDoubles(in, State.LISTS_PER_LEVEL * listLength(header.problem));
                }
                int expected = (int) checksum.getValue();
                if (in.readInt() != expected) {
                    throw new IOException("it is damaged: its checksum is wrong");
                }
                return new State(header.problem, header.step, mean, ground, levels);
            }
        });
    }

    private static double[] readDoubles(DataInputStream in, int count) throws IOException {
        byte[] bytes = new byte[count * Double.BYTES];
        in.readFully(bytes);
        double[] values = new double[count];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(values);
        return values;
    }
}
