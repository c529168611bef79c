package dev.weft.message;

import dev.weft.engine.Context;
import dev.weft.engine.Engine;
import dev.weft.engine.NodeSettings;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import dev.weft.message.algorithm.Profile;
import dev.weft.trace.Tracer;

/** What the communicators of one node share. For the runtime's own use. */
public final class Messaging {
    final Engine engine;
    final Waiter waiter;
    final Profile profile;
    final Tracer tracer;
    final boolean check;
    final Background background;
    final CallSites sites = new CallSites();
    final ThreadLocal<Caller> callers = ThreadLocal.withInitial(this::newCaller);
    final NodeSettings settings;

    /** What a thread's blocking calls use again and again. */
    static final class Caller {
        final long thread = Thread.currentThread().threadId();
        final Transfer send = new Transfer();
        final Transfer receive = new Transfer();
        Status lastStatus = Status.NONE;
    }

    private final ContextCommunicator world;

    public Messaging(Engine engine, Waiter waiter, Profile profile, NodeSettings settings) {
        this.engine = engine;
        this.waiter = waiter;
        this.profile = profile;
        this.settings = settings;
        tracer = settings.tracer();
        check = settings.check();
        background = new Background(waiter);

        waiter.add(background);
        if (check) {
            engine.enableChecks();
        }
        world = new ContextCommunicator(this, engine.world());
        world.prepare();
    }

    private Caller newCaller() {
        Caller caller = new Caller();
        caller.receive.awaitedAtOnce = !waiter.isCrowded();
        return caller;
    }

    public static Messaging of(Communicator communicator) {
        return ((ContextCommunicator) communicator).messaging();
    }

    public static Context contextOf(Communicator communicator) {
        return ((ContextCommunicator) communicator).context();
    }

    public Communicator world() {
        return world;
    }

    public Engine engine() {
        return engine;
    }

    public NodeSettings settings() {
        return settings;
    }

    public Waiter waiter() {
        return waiter;
    }

    /**
     * Waits until nothing that this node started in the background is left. If all ranks are Weft's, it then waits for
     * them to finish too, and throws if one of this rank's messages was never received.
     */
    public void drain() {
        waiter.await(background.idle);
        if (settings.isAllWeft()) {
            new Audit(engine, waiter, sites).run(world.collectives().internal());
        }
    }
}
