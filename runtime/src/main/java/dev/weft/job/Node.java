package dev.weft.job;

import dev.weft.BadInputException;
import dev.weft.RankBody;
import dev.weft.engine.Engine;
import dev.weft.engine.Kernel;
import dev.weft.engine.NodeSettings;
import dev.weft.engine.Sleep;
import dev.weft.engine.Waiter;
import dev.weft.engine.local.LocalEngine;
import dev.weft.message.Messaging;
import dev.weft.message.algorithm.MachineShape;
import dev.weft.message.algorithm.Profile;
import dev.weft.trace.EventKind;
import dev.weft.trace.Recording;
import dev.weft.trace.TraceFile;
import dev.weft.trace.TraceListener;
import dev.weft.trace.Tracer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node, put together on an engine. */
public final class Node implements NodeSettings.Membership {
    private static final InheritableThreadLocal<@Nullable Node> CURRENT = new InheritableThreadLocal<>();
    private static final long TRACED_EVENTS = 1_000_000;

    private final int rank;
    private final Messaging messaging;
    private final AbortHooks hooks;
    private final Runnable onAllWeft;
    private final @Nullable Recording recording;
    private volatile boolean allWeft;
    private volatile boolean finished;

    /** {@code onAllWeft} runs on every rank if the job only later turns out to be all Weft's. */
    Node(
            Engine engine,
            Settings settings,
            HostShare host,
            List<TraceListener> listeners,
            AbortHooks hooks,
            Runnable onAllWeft,
            Consumer<Throwable> onFailure) {
        this.hooks = hooks;
        this.onAllWeft = onAllWeft;
        rank = engine.world().rank();
        allWeft = engine instanceof LocalEngine
                || settings.flag(Settings.CHECK)
                || settings.text(Settings.LAUNCHER) != null;
        TraceFile trace = settings.traceFile();
        recording = trace == null ? null : trace.record(rank, settings.count(Settings.TRACE_EVENTS, TRACED_EVENTS));
        int threads = Math.toIntExact(settings.count(Settings.THREADS, host.defaultThreads()));
        NodeSettings own = new NodeSettings(
                threads,
                settings.count(Settings.MEMORY, host.defaultMemory()),
                settings.flag(Settings.STATS),
                settings.flag(Settings.CHECK),
                "poll".equals(settings.text(Settings.SERVICE)),
                new Tracer(rank, recording, withNamed(listeners, settings.text(Settings.LISTENER))),
                this,
                Kernel::hostName,
                onFailure);
        Waiter waiter = new Waiter(engine, (long) host.nodesOnHost() * threads > host.cores());
        messaging = new Messaging(engine, waiter, profile(engine, settings, host), own);
    }

    private static Profile profile(Engine engine, Settings settings, HostShare host) {
        String file = settings.text(Settings.PROFILE);
        if (file == null) {
            return Profile.NONE;
        }
        Profile profile = Profile.read(Path.of(file));
        if (engine.world().rank() == 0) {
            profile.mismatch(new MachineShape(engine.name(), engine.world().size(), host.nodesOnHost(), host.cores())
                            .withLibrary(engine.library()))
                    .ifPresent(warning -> System.err.println("weft: " + warning));
        }
        return profile;
    }

    private static List<TraceListener> withNamed(List<TraceListener> listeners, @Nullable String className) {
        if (className == null) {
            return listeners;
        }
        try {
            Class<?> type =
                    Class.forName(className, true, Thread.currentThread().getContextClassLoader());
            return Stream.concat(
                            listeners.stream(),
                            Stream.of(type.asSubclass(TraceListener.class)
                                    .getConstructor()
                                    .newInstance()))
                    .toList();
        } catch (ReflectiveOperationException | ClassCastException unusable) {
            throw new BadInputException(
                    "the listener " + className
                            + " must be a public TraceListener on the class path, with a public constructor that takes nothing: "
                            + unusable,
                    unusable);
        }
    }

    /** The hooks of the calling thread's rank. */
    public static AbortHooks currentHooks() {
        Node node = CURRENT.get();
        return node == null ? AbortHooks.OF_PROCESS : node.hooks;
    }

    /** The tracer of the calling thread's rank. */
    public static Tracer currentTracer() {
        Node node = CURRENT.get();
        node = node == null ? ProcessNode.started() : node;
        return node == null ? Tracer.OFF : node.messaging.settings().tracer();
    }

    @Override
    public boolean isAllWeft() {
        return allWeft;
    }

    @Override
    public void confirmAllWeft() {
        if (!allWeft) {
            allWeft = true;
            onAllWeft.run();
        }
    }

    /** Runs a body, and completes what it left running in the background. */
    void run(RankBody body) throws Exception {
        Node outer = CURRENT.get();
        CURRENT.set(this);
        Tracer tracer = messaging.settings().tracer();
        EventKind kind = EventKind.BODY; // initialised now, as the body may leave the heap full
        long start = tracer.begin();
        try {
            body.run(messaging.world());
            messaging.drain();
        } finally {
            tracer.slice(kind, start, "body");
            CURRENT.set(outer);
        }
    }

    /** It will run no further body. */
    void finish() {
        finished = true;
    }

    boolean isFinished() {
        return finished;
    }

    int rank() {
        return rank;
    }

    Engine engine() {
        return messaging.engine();
    }

    AbortHooks hooks() {
        return hooks;
    }

    /** The threads that have waited for a while with nothing moving. */
    Map<Thread, Sleep> sleepers() {
        Map<Thread, Sleep> all = new HashMap<>(messaging.waiter().sleepers());
        all.putAll(engine().blocked());
        return all;
    }

    int movements() {
        return messaging.waiter().movements();
    }

    void setClockOffset(long nanos) {
        if (recording != null) {
            recording.setClockOffset(nanos);
        }
    }

    void traceFailure(String cause) {
        Tracer tracer = messaging.settings().tracer();
        tracer.slice(EventKind.FAILURE, tracer.begin(), cause);
    }

    void stopRecording() {
        if (recording != null) {
            recording.close();
        }
    }

    void abort() {
        messaging.waiter().abort();
    }
}
