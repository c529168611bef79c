package dev.weft.memory.access;

import dev.weft.engine.Engine;
import dev.weft.engine.NodeSettings;

/** Answers other nodes while all of this node's own threads compute. A waiting thread does that itself. */
final class ServiceThread {
    private static final long SHORTEST_NAP = 50_000;
    private static final long LINGER_NANOS = 30_000;

    private final MemoryNode node;
    private final Engine engine;
    private final NodeSettings settings;
    private final Thread thread;
    private volatile boolean stopped;

    ServiceThread(MemoryNode node, Engine engine, NodeSettings settings) {
        this.node = node;
        this.engine = engine;
        this.settings = settings;
        thread = Thread.ofPlatform().daemon().name("weft-service").unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    private void run() {
        try {
            long nap = engine.longestSleep();
            while (!stopped) {
                node.waiter.checkAborted();
                int ticket = engine.serviceBell().arm();
                // Where a request cannot wake this thread, it looks more often after one, and then backs off.
                boolean served = serve();
                nap = served && !engine.ringsOnArrival() ? SHORTEST_NAP : Math.min(2 * nap, engine.longestSleep());
                if (!settings.pollingService()) {
                    engine.serviceBell().sleep(ticket, nap);
                }
            }
        } catch (RuntimeException | Error failure) {
            settings.onFailure().accept(failure);
        }
    }

    /** Returns whether there was anything to do. It lingers, since one request is often followed by another. */
    private boolean serve() {
        boolean served = false;
        for (long last = 0; !stopped && (settings.pollingService() || !node.hasWaitingThread()); ) {
            if (node.waiter.progress()) {
                node.stalled();
                served = true;
                last = System.nanoTime();
            } else if (!served || System.nanoTime() - last > LINGER_NANOS) {
                break;
            } else {
                Thread.yield();
            }
        }
        return served;
    }

    void stop() {
        stopped = true;
        while (thread.isAlive()) {
            engine.serviceBell().ring();
            Thread.yield();
        }
    }
}
