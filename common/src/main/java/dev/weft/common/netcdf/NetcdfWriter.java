package dev.weft.common.netcdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes variables of doubles in NetCDF's classic format with 64-bit offsets (CDF-2). Define the dimensions, variables
 * and attributes, then write the values in any order. Those never written read as zeros.
 */
public final class NetcdfWriter implements Closeable {
    private static final int CHAR = 2;
    private static final int INT = 4;
    private static final int DOUBLE = 6;
    private static final int DIMENSIONS = 10;
    private static final int VARIABLES = 11;
    private static final int ATTRIBUTES = 12;
    /** The format has 32 unsigned bits for the size of a variable, or of one record of it. */
    private static final long LARGEST_VARIABLE = (1L << 32) - 4;

    private final FileChannel channel;
    private final List<Dimension> dimensions = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Attribute> attributes = new LinkedHashMap<>();
    private boolean laidOut;
    private long recordsStart;
    private long recordBytes;
    private int records;

    /** A length of 0 marks the record dimension, which grows as records are written. */
    public record Dimension(String name, int length) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Attribute(int type, int count, byte[] value) {
        static Attribute of(Object value) {
            return switch (value) {
                case String text -> new Attribute(CHAR, text.getBytes(UTF_8).length, text.getBytes(UTF_8));
                case Integer whole ->
                    new Attribute(
                            INT,
                            1,
                            ByteBuffer.allocate(Integer.BYTES).putInt(whole).array());
                case Double real ->
                    new Attribute(
                            DOUBLE,
                            1,
                            ByteBuffer.allocate(Double.BYTES).putDouble(real).array());
                default ->
                    throw new IllegalArgumentException(
                            "an attribute is a String, an Integer or a Double, not " + value.getClass());
            };
        }
    }

    /** An array of doubles in the file. */
    public final class Variable {
        private final String name;
        private final List<Dimension> shape;
        private final Map<String, Attribute> ownAttributes = new LinkedHashMap<>();
        private long start;

        private Variable(String name, List<Dimension> shape) {
            this.name = name;
            this.shape = shape;
        }

        /** The value is a String, an Integer or a Double. */
        public Variable attribute(String key, Object value) {
            requireDefining();
            ownAttributes.put(key, Attribute.of(value));
            return this;
        }

        private boolean hasRecords() {
            return !shape.isEmpty() && shape.getFirst().length == 0;
        }

        private long bytes() {
            return shape.stream()
                    .mapToLong(dimension -> Math.max(1, dimension.length))
                    .reduce(Double.BYTES, Math::multiplyExact);
        }
    }

    public NetcdfWriter(Path file) throws IOException {
        channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
    }

    /** An attribute of the file. The value is a String, an Integer or a Double. */
    public NetcdfWriter attribute(String key, Object value) {
        requireDefining();
        attributes.put(key, Attribute.of(value));
        return this;
    }

    public Dimension dimension(String name, int length) {
        requireDefining();
        if (length < 0 || (length == 0 && dimensions.stream().anyMatch(other -> other.length == 0))) {
            throw new IllegalArgumentException("the dimension " + name + " needs a positive length");
        }
        dimensions.add(new Dimension(name, length));
        return dimensions.getLast();
    }

    /** A file has one at most, and it comes first in a variable. */
    public Dimension recordDimension(String name) {
        return dimension(name, 0);
    }

    /** The last dimension runs fastest. */
    public Variable variable(String name, Dimension... shape) {
        requireDefining();
        Variable variable = new Variable(name, List.of(shape));
        if (variable.bytes() > LARGEST_VARIABLE
                || !dimensions.containsAll(variable.shape)
                || variable.shape.stream().skip(1).anyMatch(dimension -> dimension.length == 0)) {
            throw new IllegalArgumentException("the variable " + name + " cannot have the shape " + variable.shape);
        }
        variables.add(variable);
        return variable;
    }

    private void requireDefining() {
        if (laidOut) {
            throw new IllegalStateException("nothing can be defined once values have been written");
        }
    }

    /** Writes values from an element of a record onwards. A variable without records has just record 0. */
    public void write(Variable variable, int record, long element, double... values) throws IOException {
        layOut();
        Objects.checkIndex(record, variable.hasRecords() ? Integer.MAX_VALUE : 1);
        Objects.checkFromIndexSize(element, values.length, variable.bytes() / Double.BYTES);
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, Double.BYTES));
        bytes.asDoubleBuffer().put(values);
        put(bytes, variable.start + record * recordBytes + element * Double.BYTES);
        records = variable.hasRecords() ? Math.max(records, record + 1) : records;
    }

    private void put(ByteBuffer bytes, long at) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes, at + bytes.position());
        }
    }

    private void layOut() throws IOException {
        if (!laidOut) {
            laidOut = true;
            recordsStart = place(false, header().length);
            recordBytes = place(true, recordsStart) - recordsStart;
        }
    }

    private long place(boolean withRecords, long at) {
        for (Variable variable : variables) {
            if (variable.hasRecords() == withRecords) {
                variable.start = at;
                at += variable.bytes();
            }
        }
        return at;
    }

    private byte[] header() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeBytes("CDF\2");
        out.writeInt(records);
        startList(out, DIMENSIONS, dimensions.size());
        for (Dimension dimension : dimensions) {
            writeName(out, dimension.name);
            out.writeInt(dimension.length);
        }
        writeAttributes(out, attributes);
        startList(out, VARIABLES, variables.size());
        for (Variable variable : variables) {
            writeName(out, variable.name);
            out.writeInt(variable.shape.size());
            for (Dimension dimension : variable.shape) {
                out.writeInt(dimensions.indexOf(dimension));
            }
            writeAttributes(out, variable.ownAttributes);
            out.writeInt(DOUBLE);
            out.writeInt((int) variable.bytes());
            out.writeLong(variable.start);
        }
        return bytes.toByteArray();
    }

    private static void startList(DataOutputStream out, int tag, int count) throws IOException {
        out.writeInt(count == 0 ? 0 : tag);
        out.writeInt(count);
    }

    private static void writeAttributes(DataOutputStream out, Map<String, Attribute> attributes) throws IOException {
        startList(out, ATTRIBUTES, attributes.size());
        for (Map.Entry<String, Attribute> entry : attributes.entrySet()) {
            writeName(out, entry.getKey());
            out.writeInt(entry.getValue().type);
            writeCounted(out, entry.getValue().count, entry.getValue().value);
        }
    }

    private static void writeName(DataOutputStream out, String name) throws IOException {
        byte[] text = name.getBytes(UTF_8);
        writeCounted(out, text.length, text);
    }

    private static void writeCounted(DataOutputStream out, int count, byte[] bytes) throws IOException {
        out.writeInt(count);
        out.write(bytes);
        out.write(new byte[-bytes.length & 3]);
    }

    /** Writes the header, which counts the records. */
    @Override
    public void close() throws IOException {
        try (channel) {
            layOut();
            put(ByteBuffer.wrap(header()), 0);
            long end = recordsStart + records * recordBytes;
            if (channel.size() < end) {
                put(ByteBuffer.allocate(1), end - 1);
            }
        }
    }
}
