package dev.weft.job;

import dev.weft.engine.Engine;
import dev.weft.engine.Kernel;
import dev.weft.engine.NodeSettings;
import dev.weft.engine.Waiter;
import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import dev.weft.message.algorithm.Profile;
import java.nio.file.Path;
import java.util.function.Consumer;

/** One node, put together on an engine. */
public final class Node implements NodeSettings.Membership {
    private final Messaging messaging;
    private volatile boolean allWeft;

    public Node(Engine engine, Settings settings, HostShare host, Consumer<Throwable> onFailure) {
        int threads = Math.toIntExact(settings.count(Settings.THREADS, host.defaultThreads()));
        allWeft = engine.name().equals("local")
                || settings.flag(Settings.CHECK)
                || settings.text(Settings.LAUNCHER) != null;
        String profile = settings.text(Settings.PROFILE);
        NodeSettings own = new NodeSettings(
                threads,
                settings.count(Settings.MEMORY, host.defaultMemory()),
                settings.flag(Settings.STATS),
                settings.flag(Settings.CHECK),
                "poll".equals(settings.text(Settings.SERVICE)),
                dev.weft.trace.Tracer.OFF,
                this,
                Kernel::hostName,
                onFailure);
        Waiter waiter = new Waiter(engine, (long) host.nodesOnHost() * threads > host.cores());
        messaging = new Messaging(engine, waiter, profile == null ? Profile.NONE : Profile.read(Path.of(profile)), own);
    }

    @Override
    public boolean isAllWeft() {
        return allWeft;
    }

    @Override
    public void confirmAllWeft() {
        allWeft = true;
    }

    public Communicator world() {
        return messaging.world();
    }

    /** Completes what the body left running in the background. */
    public void finishBody() {
        messaging.drain();
    }

    public void abort() {
        messaging.waiter().abort();
    }

    void close() {
        messaging.engine().close();
    }
}
