package dev.weft.memory.coherence;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Locks as tokens that stay where they were last used. A lock's manager knows its latest requester, and forwards each
 * request to the one before, so the nodes form a queue. A lock comes to exist wherever its id is first used.
 */
public final class Locks {
    /** How often local threads may take a lock while another node waits. */
    private static final int MOST_LOCAL_TURNS = 16;

    private static final int NOBODY = -1;

    /** A thread's place in a queue. */
    public static final class Ticket {
        private volatile boolean granted;

        /** It needs no mutex. */
        public boolean isGranted() {
            return granted;
        }
    }

    /** A thread that awaits a condition. The list of these travels with the token. */
    private record Sleeper(long condition, int node, long ticket) {}

    private final class State {
        final long id;
        final ArrayDeque<Ticket> waiting = new ArrayDeque<>();
        final List<Sleeper> sleepers = new ArrayList<>();
        final Gate gate = new Gate();
        boolean hasToken;
        boolean requested;
        boolean reserved;
        boolean held;
        int next = NOBODY;
        int turns;
        /** At the manager only. */
        int latestRequester = self;

        State(long id) {
            this.id = id;
            hasToken = manager(id) == self;
        }
    }

    private final int self;
    private final int nodes;
    private final Outbox outbox;
    private final Changes changes;
    private final Calls calls;
    private final Map<Long, State> states = new HashMap<>();
    private final Map<Long, Ticket> sleeping = new HashMap<>();
    private long idsMade;

    Locks(int self, int nodes, Outbox outbox, Changes changes, Calls calls) {
        this.self = self;
        this.nodes = nodes;
        this.outbox = outbox;
        this.changes = changes;
        this.calls = calls;
        calls.serve(Calls.Service.LOCK_HELD, (_, id, _, answer) -> answer.give(state(id).held ? 1 : 0, Calls.NO_BYTES));
        calls.serve(Calls.Service.LOCK_SIGNAL, (_, ticket, _, _) -> {
            Ticket sleeper = sleeping.remove(ticket);
            if (sleeper != null) {
                sleeper.granted = true;
            }
        });
    }

    /** An id that is not negative, and that no other node makes. Managers go round the nodes. */
    public long nextId() {
        long made = idsMade++;
        return (made * nodes + self) * nodes + made % nodes;
    }

    private int manager(long id) {
        return Math.floorMod(id, nodes);
    }

    private State state(long id) {
        State state = states.get(id);
        if (state == null) {
            state = new State(id);
            states.put(id, state);
        }
        state.held |= state.gate.shut();
        return state;
    }

    public Gate gate(long id) {
        return state(id).gate;
    }

    public Ticket acquire(long id) {
        State state = state(id);
        Ticket ticket = new Ticket();
        state.waiting.add(ticket);
        advance(state);
        return ticket;
    }

    /** Leaves the queue, unless the ticket has been granted. A token that still comes is kept or passed on. */
    public void withdraw(long id, Ticket ticket) {
        state(id).waiting.remove(ticket);
    }

    /** Continues with whether any node found the lock held. */
    public void askIfHeld(long id, Consumer<Boolean> then) {
        calls.askAll(
                Calls.Service.LOCK_HELD,
                id,
                Calls.NO_BYTES,
                held -> then.accept(Arrays.stream(held).sum() > 0));
    }

    /** Sends no data: that waits until the token leaves. */
    public void unlock(long id) {
        State state = state(id);
        state.held = false;
        advance(state);
        // Only here: a token that arrives for nobody has yet to be followed by an acquire.
        if (state.hasToken && !state.held && !state.reserved) {
            state.gate.open();
        }
    }

    private void advance(State state) {
        if (!state.hasToken) {
            if (!state.waiting.isEmpty() && !state.requested) {
                state.requested = true;
                request(state.id, self);
            }
        } else if (!state.held && !state.reserved) {
            if (state.next != NOBODY && (state.waiting.isEmpty() || state.turns >= MOST_LOCAL_TURNS)) {
                state.reserved = true;
                changes.releaseFor(state.next, () -> sendToken(state));
            } else if (!state.waiting.isEmpty()) {
                state.held = true;
                state.turns += state.next == NOBODY ? 0 : 1;
                state.waiting.remove().granted = true;
            }
        }
    }

    /** Takes a request to the manager, or there, to the previous requester. */
    void request(long id, int requester) {
        if (manager(id) != self) {
            outbox.add(manager(id), Kind.LOCK_REQUEST, 0, requester, id, 0);
            return;
        }
        State state = state(id);
        int previous = state.latestRequester;
        state.latestRequester = requester;
        if (previous == self) {
            onForward(id, requester);
        } else {
            outbox.add(previous, Kind.LOCK_FORWARD, 0, requester, id, 0);
        }
    }

    void onForward(long id, int requester) {
        State state = state(id);
        state.next = requester;
        advance(state);
    }

    private void sendToken(State state) {
        ByteBuffer sleepers = ByteBuffer.allocate(20 * state.sleepers.size());
        state.sleepers.forEach(
                each -> sleepers.putLong(each.condition()).putInt(each.node()).putLong(each.ticket()));
        state.sleepers.clear();
        outbox.add(state.next, Kind.LOCK_TOKEN, 0, 0, state.id, sleepers.array());
        state.hasToken = false;
        state.reserved = false;
        state.next = NOBODY;
        state.turns = 0;
        advance(state);
    }

    void onToken(long id, byte[] blob) {
        State state = state(id);
        for (ByteBuffer sleepers = ByteBuffer.wrap(blob); sleepers.hasRemaining(); ) {
            state.sleepers.add(new Sleeper(sleepers.getLong(), sleepers.getInt(), sleepers.getLong()));
        }
        state.hasToken = true;
        state.requested = false;
        advance(state);
    }

    /** With the lock held: joins a condition's queue. A signal grants the ticket. Returns the place in the queue. */
    public long sleep(long id, long condition, Ticket ticket) {
        long place = nextId();
        sleeping.put(place, ticket);
        state(id).sleepers.add(new Sleeper(condition, self, place));
        return place;
    }

    /** With the lock held again: leaves the queue, and returns whether a signal had already taken it out. */
    public boolean wake(long id, long place) {
        sleeping.remove(place);
        return !state(id).sleepers.removeIf(sleeper -> sleeper.ticket() == place);
    }

    /** With the lock held: signals at most so many threads. */
    public void signal(long id, long condition, int most) {
        Iterator<Sleeper> sleepers = state(id).sleepers.iterator();
        for (int left = most; left > 0 && sleepers.hasNext(); ) {
            Sleeper sleeper = sleepers.next();
            if (sleeper.condition() == condition) {
                sleepers.remove();
                calls.tell(sleeper.node(), Calls.Service.LOCK_SIGNAL, sleeper.ticket(), Calls.NO_BYTES);
                left--;
            }
        }
    }
}
