package dev.weft.study.bench;

import dev.weft.message.Communicator;
import dev.weft.message.Span;

/** Ranks 0 and 1 send one message to and fro. Each sends what it has just received, so the data is always fresh. */
final class PingPong implements Workload {
    private final Communicator world;
    private final byte[] bytes;
    private final Span span;

    PingPong(Communicator world, int size) {
        this.world = world;
        bytes = new byte[size];
        span = Span.of(bytes);
    }

    @Override
    public void run(int times) {
        for (int i = 0; i < times && world.rank() < 2; i++) {
            if (world.rank() == 0) {
                world.send(span, 1, 0);
                world.recv(span, 1, 0);
            } else {
                world.recv(span, 0, 0);
                world.send(span, 0, 0);
            }
        }
    }

    @Override
    public void check() {
        if (world.rank() < 2) {
            BytePattern.prepare(bytes, world.rank() == 0);
            run(1);
            BytePattern.check(bytes, "pingpong", world.rank());
        }
    }

    @Override
    public int operations() {
        return 2;
    }
}
