package dev.weft.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.job.LauncherLine;
import dev.weft.job.ProcessNode;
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
    private final Slips.Writer slips;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    private final ProcessNode node;
    private final boolean isErrors;
    private boolean closed;

    private LineBuffer(FileDescriptor descriptor, ProcessNode node, Slips.Writer slips) {
        this.node = node;
        this.slips = slips;
        isErrors = descriptor.equals(FileDescriptor.err);
        target = new FileOutputStream(descriptor);
    }

    static void install(ProcessNode node) {
        Slips.Writer slips = new Slips.Writer(node.rank());
        LineBuffer out = new LineBuffer(FileDescriptor.out, node, slips);
        LineBuffer err = new LineBuffer(FileDescriptor.err, node, slips);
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
            byte[] bytes = isErrors && node.isEnding() && node.hasLauncher()
                    ? marked(line.toString(ISO_8859_1)).getBytes(ISO_8859_1)
                    : line.toByteArray();
            if (node.isRelayedByMpiexec()) {
                slips.send(isErrors, bytes);
            } else {
                target.write(bytes);
            }
        } catch (IOException unread) {
            if (!closed) {
                closed = true;
                // Not on this thread, which holds the stream that an abort hook may print to.
                Thread.ofPlatform().start(node::endOrphaned);
            }
        }
        line.reset();
    }

    /** So that the launcher can tell an abort hook's words from MPI's complaints. */
    private String marked(String lines) {
        return lines.contains(LauncherLine.MARK)
                ? lines
                : LauncherLine.format(node.rank(), LauncherLine.Kind.OUTPUT, lines);
    }
}
