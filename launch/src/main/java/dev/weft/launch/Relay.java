package dev.weft.launch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Passes one stream of one process on in whole lines. A partial line goes out once nothing has followed it. */
final class Relay {
    private static final long PATIENCE_NANOS = 100_000_000;

    private Relay() {}

    static Thread start(InputStream source, Consumer<byte[]> lines) {
        return Thread.ofPlatform().daemon().name("weft-relay").start(() -> copy(source, lines));
    }

    private static void copy(InputStream source, Consumer<byte[]> lines) {
        byte[] bytes = new byte[64 << 10];
        ByteArrayOutputStream held = new ByteArrayOutputStream();
        try (source) {
            for (int count = source.read(bytes); count >= 0; count = source.read(bytes)) {
                int whole = lengthOfWholeLines(bytes, 0, count);
                held.write(bytes, 0, whole);
                if (whole > 0) {
                    pass(held, lines);
                }
                held.write(bytes, whole, count - whole);
                if (held.size() > 0 && !hasMoreSoon(source)) {
                    pass(held, lines);
                }
            }
        } catch (IOException ended) {
            // Killing a process closes its streams.
        }
        pass(held, lines);
    }

    private static boolean hasMoreSoon(InputStream source) throws IOException {
        for (long start = System.nanoTime(); source.available() == 0; LockSupport.parkNanos(1_000_000)) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                return false;
            }
        }
        return true;
    }

    private static void pass(ByteArrayOutputStream held, Consumer<byte[]> lines) {
        if (held.size() > 0) {
            lines.accept(held.toByteArray());
            held.reset();
        }
    }

    /** A carriage return ends a line too, so that progress bars move. */
    static int lengthOfWholeLines(byte[] bytes, int from, int count) {
        int length = count;
        while (length > 0 && bytes[from + length - 1] != '\n' && bytes[from + length - 1] != '\r') {
            length--;
        }
        return length;
    }
}
