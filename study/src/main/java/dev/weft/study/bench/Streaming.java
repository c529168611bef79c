package dev.weft.study.bench;

import dev.weft.message.Communicator;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.util.stream.IntStream;

/** In each of some pairs, the even rank sends a window of nonblocking messages, and the odd one answers when it has them all. */
final class Streaming implements Workload {
    private static final int WINDOW = 64;
    private static final int WINDOW_BYTES = 8 << 20;

    private final Communicator world;
    private final Payload payload;
    private final int size;
    private final boolean takesPart;
    private final boolean sends;
    private final byte[] bytes;
    private final Span[] messages;
    private final Request[] pending;
    private byte stamp;

    Streaming(Communicator world, int size, int pairs, Payload payload) {
        this.world = world;
        this.payload = payload;
        this.size = size;
        takesPart = world.rank() < 2 * pairs;
        sends = world.rank() % 2 == 0;
        int window = Math.clamp(WINDOW_BYTES / Math.max(1, size), 2, WINDOW);
        bytes = new byte[window * size];
        messages = IntStream.range(0, window)
                .mapToObj(i -> Span.of(bytes, i * size, size))
                .toArray(Span[]::new);
        pending = new Request[window];
    }

    @Override
    public void run(int times) {
        for (int i = 0; i < times && takesPart; i++) {
            window(payload == Payload.TOUCHED);
        }
    }

    private void window(boolean touch) {
        int partner = world.rank() ^ 1;
        for (int i = 0; i < messages.length; i++) {
            if (touch && sends) {
                write(i * size);
            }
            pending[i] = sends ? world.isend(messages[i], partner, 0) : world.irecv(messages[i], partner, 0);
        }
        for (int i = 0; i < messages.length; i++) {
            pending[i].await();
            if (touch && !sends) {
                read(i * size);
            }
        }
        if (sends) {
            world.recv(Span.EMPTY, partner, 1);
        } else {
            world.send(Span.EMPTY, partner, 1);
        }
    }

    private void write(int from) {
        byte value = ++stamp;
        for (int at = from; at < from + size; at += Payload.LINE_BYTES) {
            bytes[at] = value;
        }
    }

    private void read(int from) {
        int sum = 0;
        for (int at = from; at < from + size; at += Payload.LINE_BYTES) {
            sum += bytes[at];
        }
        stamp = (byte) (stamp + sum);
    }

    @Override
    public void check() {
        if (takesPart) {
            BytePattern.prepare(bytes, sends);
            window(false);
            BytePattern.check(bytes, "a stream", world.rank());
        }
    }

    @Override
    public int operations() {
        return messages.length;
    }
}
