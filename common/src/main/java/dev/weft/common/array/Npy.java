package dev.weft.common.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's .npy: reads versions 1 to 3, and writes version 1. */
final class Npy {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int LONGEST_HEADER = 1 << 16;
    private static final int ALIGNMENT = 64;
    private static final Pattern TYPE = Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=]?)([a-z])(\\d{1,2})['\"]");
    private static final Pattern FORTRAN = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*True");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\sL,]{0,400})\\)");

    private Npy() {}

    static NdArray read(InputStream in, long bytesAvailable) throws IOException {
        String header = header(in);
        Encoding encoding =
                encoding(header).orElseThrow(() -> new IOException("it holds text, objects or records, not numbers"));
        Matcher shape = SHAPE.matcher(header);
        if (!shape.find()) {
            throw new IOException("its header has no shape");
        }
        long[] extents = Pattern.compile("\\d+")
                .matcher(shape.group(1))
                .results()
                .mapToLong(extent -> (long) Double.parseDouble(extent.group()))
                .toArray();
        return encoding.read(
                in, bytesAvailable, extents, FORTRAN.matcher(header).find());
    }

    static boolean isNumeric(InputStream in) throws IOException {
        return encoding(header(in)).isPresent();
    }

    private static Optional<Encoding> encoding(String header) {
        Matcher type = TYPE.matcher(header);
        if (!type.find() || !Encoding.isKnown(type.group(2) + type.group(3))) {
            return Optional.empty();
        }
        return Optional.of(new Encoding(
                type.group(2).charAt(0),
                Integer.parseInt(type.group(3)),
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN));
    }

    private static String header(InputStream stream) throws IOException {
        if (!Arrays.equals(stream.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException("it does not start as a .npy file does");
        }
        DataInputStream in = new DataInputStream(stream);
        int version = in.readUnsignedShort() >> Byte.SIZE;
        if (version < 1 || version > 3) {
            throw new IOException("it has .npy version " + version + ", and only 1 to 3 are known");
        }
        int length = version == 1
                ? Short.toUnsignedInt(Short.reverseBytes(in.readShort()))
                : Integer.reverseBytes(in.readInt());
        if (length < 0 || length > LONGEST_HEADER) {
            throw new IOException("its header is longer than " + LONGEST_HEADER + " bytes");
        }
        byte[] text = new byte[length];
        in.readFully(text);
        return new String(text, UTF_8);
    }

    static void write(NdArray array, OutputStream out) throws IOException {
        Encoding encoding = Encoding.of(array);
        String header = "{'descr': '<" + encoding.kind() + encoding.bytes() + "', 'fortran_order': False, 'shape': "
                + (array.rank() == 1 ? "(" + array.size() + ",)" : array) + ", }";
        header += " ".repeat(Math.floorMod(-(MAGIC.length + 5 + header.length()), ALIGNMENT)) + "\n";
        out.write(MAGIC);
        out.write(new byte[] {1, 0, (byte) header.length(), (byte) (header.length() >> Byte.SIZE)});
        out.write(header.getBytes(UTF_8));
        encoding.write(array, out);
    }
}
