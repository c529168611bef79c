package dev.weft.message;

import dev.weft.engine.Context;
import dev.weft.engine.Engine;
import dev.weft.engine.NodeSettings;
import dev.weft.engine.Transfer;
import dev.weft.engine.Waiter;
import dev.weft.message.algorithm.Profile;

/** What the communicators of one node share. For the runtime's own use. */
public final class Messaging {
    final Engine engine;
    final Waiter waiter;
    final Profile profile;
    final Background background = new Background();
    final ThreadLocal<Caller> callers = ThreadLocal.withInitial(Caller::new);
    final NodeSettings settings;

    /** What a thread's blocking calls use again and again. */
    static final class Caller {
        final Transfer send = new Transfer();
        final Transfer receive = new Transfer();
        Status lastStatus = Status.NONE;
    }

    private final Communicator world;

    public Messaging(Engine engine, Waiter waiter, Profile profile, NodeSettings settings) {
        this.engine = engine;
        this.waiter = waiter;
        this.profile = profile;
        this.settings = settings;
        waiter.add(background);
        world = new ContextCommunicator(this, engine.world());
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

    /** Waits until nothing that this node started in the background is left. */
    public void drain() {
        waiter.await(background.idle);
    }
}
