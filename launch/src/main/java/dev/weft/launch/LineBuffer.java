package dev.weft.launch;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** A rank's output, written a line at a time so that no launcher can mix two ranks' lines. */
final class LineBuffer extends OutputStream {
    private static final int LONGEST_LINE = 16 << 20;

    private final OutputStream target;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    private LineBuffer(FileDescriptor descriptor) {
        target = new FileOutputStream(descriptor);
    }

    static void install() {
        LineBuffer out = new LineBuffer(FileDescriptor.out);
        LineBuffer err = new LineBuffer(FileDescriptor.err);
        System.setOut(new PrintStream(out, false, System.out.charset()));
        System.setErr(new PrintStream(err, false, System.err.charset()));
        Runnable showPartialLines = () -> {
            out.release();
            err.release();
        };
        Runtime.getRuntime().addShutdownHook(new Thread(showPartialLines));
        // A prompt has no line end, and must show before the program waits for its answer.
        System.setIn(new FilterInputStream(System.in) {
            @Override
            public int read() throws IOException {
                showPartialLines.run();
                return super.read();
            }

            @Override
            public int read(byte[] bytes, int from, int count) throws IOException {
                showPartialLines.run();
                return super.read(bytes, from, count);
            }
        });
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int count) {
        int whole = Relay.lengthOfWholeLines(bytes, from, count);
        line.write(bytes, from, whole);
        if (whole > 0 || line.size() > LONGEST_LINE) {
            release();
        }
        line.write(bytes, from + whole, count - whole);
    }

    private synchronized void release() {
        try {
            line.writeTo(target);
            line.reset();
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1); // nobody reads this job's output any more
        }
    }
}
