package dev.weft.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.engine.Kernel;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries the ranks' output through {@code mpiexec} in whole lines. That reads each rank in pieces of 4 KiB and mixes
 * the pieces, so a rank sends short slips and never leaves more than one piece unread. Both streams go by standard
 * error: it is a pipe, whose backlog can be seen, where standard output may be a terminal.
 *
 * <pre>
 * | MARK | o or e | node | + if more follows, else . | the bytes in Base64 | line end |
 * </pre>
 */
final class Slips implements Consumer<byte[]> {
    private static final char MARK = '\u001f';
    private static final Pattern SLIP =
            Pattern.compile(MARK + "([oe]\\d+)([+.])((?:[\\p{Alnum}+/]{4})*+(?:[\\p{Alnum}+/]{2,3})?)\n");
    private static final int PIECE_BYTES = 4096;
    private static final int PAYLOAD_BYTES = 1500;
    private static final long NAP_NANOS = 20_000;

    private final Consumer<byte[]> out;
    private final Consumer<byte[]> err;
    private final Map<String, ByteArrayOutputStream> unfinished = new HashMap<>();
    private String partial = "";

    /** The launcher's end, which takes mpiexec's standard error. What is no slip goes on to {@code err}. */
    Slips(Consumer<byte[]> out, Consumer<byte[]> err) {
        this.out = out;
        this.err = err;
    }

    @Override
    public void accept(byte[] bytes) {
        String text = partial + new String(bytes, ISO_8859_1);
        int lastMark = text.lastIndexOf(MARK);
        int end = lastMark > text.lastIndexOf('\n') ? lastMark : text.length();
        partial = text.substring(end);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        int done = 0;
        for (Matcher slip = SLIP.matcher(text); slip.find(); done = slip.end()) {
            passOn(text.substring(done, slip.start()));
            ByteArrayOutputStream whole = unfinished.computeIfAbsent(slip.group(1), _ -> new ByteArrayOutputStream());
            whole.writeBytes(Base64.getDecoder().decode(slip.group(3)));
            if (slip.group(2).equals(".")) {
                if (slip.group(1).startsWith("o")) {
                    printed.writeBytes(whole.toByteArray());
                } else {
                    print(printed);
                    err.accept(whole.toByteArray());
                }
                whole.reset();
            }
        }
        print(printed);
        passOn(text.substring(done, end));
    }

    private void print(ByteArrayOutputStream printed) {
        if (printed.size() > 0) {
            out.accept(printed.toByteArray());
            printed.reset();
        }
    }

    private void passOn(String text) {
        if (!text.isEmpty()) {
            err.accept(text.getBytes(ISO_8859_1));
        }
    }

    /** A rank's end, for both its streams. */
    static final class Writer {
        private final OutputStream pipe = new FileOutputStream(FileDescriptor.err);
        private final int node;
        /** At least what the pipe holds. It spares most lines a question to the kernel. */
        private int backlog;

        Writer(int node) {
            this.node = node;
        }

        synchronized void send(boolean isError, byte[] bytes) throws IOException {
            for (int from = 0; from < bytes.length; from += PAYLOAD_BYTES) {
                int to = Math.min(bytes.length, from + PAYLOAD_BYTES);
                String payload =
                        Base64.getEncoder().withoutPadding().encodeToString(Arrays.copyOfRange(bytes, from, to));
                String slip = MARK + (isError ? "e" : "o") + node + (to < bytes.length ? '+' : '.') + payload + '\n';
                awaitRoom(slip.length());
                pipe.write(slip.getBytes(ISO_8859_1));
            }
        }

        private void awaitRoom(int length) {
            while (backlog + length > PIECE_BYTES && (backlog = Kernel.unreadErrorOutput()) + length > PIECE_BYTES) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            backlog += length;
        }
    }
}
