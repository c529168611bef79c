package dev.weft.engine.mpi;

import static dev.weft.engine.Native.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.Awaited;
import dev.weft.engine.Bell;
import dev.weft.engine.Context;
import dev.weft.engine.Engine;
import dev.weft.engine.Envelope;
import dev.weft.engine.Mutex;
import dev.weft.engine.SideChannel;
import dev.weft.engine.Sleep;
import dev.weft.engine.Transfer;
import dev.weft.engine.Underway;
import dev.weft.engine.Unreceived;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The engine across hosts: the system's MPI library. A process can start it once. */
public final class MpiEngine implements Engine {
    final MpiLibrary library;
    final Staging staging = new Staging();
    final Set<MpiContext> open = ConcurrentHashMap.newKeySet();
    final Link[] links;

    private final Mutex mutex = new Mutex();
    private final Bell bell = new Bell();
    private final Bell serviceBell = new Bell();
    private final Map<Thread, Sleep> blocked = new ConcurrentHashMap<>();
    private final PointToPoint pointToPoint;
    private final Requests pending;
    private final List<Transfer> probing = new ArrayList<>();
    private final boolean threadSafe;
    private final int maxTag;
    private final MpiContext world;
    private boolean checked;

    public MpiEngine(MpiLaunch launch) {
        library = MpiLibrary.load(launch.libraries());
        threadSafe =
                (int) library.ask("Init_thread", 0, 0, library.abi().threadMultiple) == library.abi().threadMultiple;
        long communicator = library.handle(Handle.COMM_WORLD);
        library.call("Comm_set_errhandler", communicator, library.handle(Handle.ERRORS_RETURN));
        pointToPoint = new PointToPoint(library, staging);
        pending = new Requests(library, this::completed);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment pointer = arena.allocate(JAVA_LONG);
            library.ask("Comm_get_attr", communicator, library.abi().tagBoundKey, pointer.address());
            maxTag = MEMORY.get(JAVA_INT, pointer.get(JAVA_LONG, 0));
        }
        world = new MpiContext(this, communicator, false);
        links = new Link[world.size()];
        Arrays.setAll(links, _ -> new Link());
        if (world.size() != launch.size()) {
            throw new MpiException(launch.launcher() + " started " + launch.size() + " ranks, but " + library.file()
                    + " (" + library.abi() + " ABI) sees " + world.size() + ": the two are from different MPIs."
                    + " Use that library's own mpiexec, or set " + MpiLibrary.OVERRIDE + " to the launcher's library.");
        }
    }

    void start(Transfer transfer, MpiContext context, @Nullable Envelope claimed) {
        mutex.lock();
        try {
            if (claimed == null && pointToPoint.prefersToProbe(transfer)) {
                transfer.owner = context;
                probing.add(transfer);
                return;
            }
            Transfer started = transfer;
            if (transfer.isSend && transfer.tallied) {
                Link link = context.link(transfer.peer);
                Link.count(link.sent, transfer.type, transfer.bytes);
                started = link.pace(transfer);
            }
            pointToPoint.start(started, context, claimed, pending.nextSlot());
            pending.add(started);
        } finally {
            mutex.unlock();
        }
    }

    /** Calls a function that takes a request after the given arguments. */
    void start(String name, long[] arguments, Runnable whenComplete) {
        exclusively(() -> {
            long[] all = Arrays.copyOf(arguments, arguments.length + 1);
            all[arguments.length] = pending.nextSlot();
            library.call(name, all);
            pending.add(whenComplete);
            return all;
        });
    }

    private void completed(Object owner, long status, int error) {
        if (owner instanceof Transfer transfer) {
            pointToPoint.completed(transfer, status, error);
        } else {
            library.check("Testsome", error);
            ((Runnable) owner).run();
        }
    }

    @Nullable
    Envelope probe(MpiContext context, int from, int tag, boolean claim) {
        return exclusively(() -> Optional.ofNullable(pointToPoint.probe(context, from, tag, claim)))
                .orElse(null);
    }

    void cancel(Transfer receive) {
        exclusively(() -> {
            long request = pending.find(receive);
            if (request != 0) {
                pointToPoint.cancel(receive, request);
            }
            return request;
        });
    }

    /** Whether one thread may sit in a blocking call while others use the library. */
    boolean isThreadSafe() {
        return threadSafe;
    }

    /** Makes calls that may block, shutting other threads out only if the library needs that. */
    <T> T blocking(String what, Supplier<T> calls) {
        Awaited goal = Awaited.of(() -> false, "the other ranks in " + what);
        blocked.put(Thread.currentThread(), new Sleep(goal, true));
        try {
            return threadSafe ? calls.get() : exclusively(calls);
        } finally {
            blocked.remove(Thread.currentThread());
        }
    }

    @Override
    public Map<Thread, Sleep> blocked() {
        Map<Thread, Sleep> all = new HashMap<>(blocked);
        open.forEach(context -> context.library().addBlocked(all));
        return all;
    }

    @Override
    public List<Underway> underway() {
        List<Object> owners = new ArrayList<>(exclusively(pending::owners));
        blocked().values().forEach(sleep -> owners.add(sleep.goal()));
        List<Underway> underway = new ArrayList<>();
        for (Object owner : owners) {
            if (owner instanceof Transfer transfer) {
                underway.add(new Underway(transfer.isSend, !transfer.isSend, transfer.tag, transfer.bytes));
            } else if (owner instanceof MpiCollectives.Staged collective) {
                underway.add(new Underway(true, true, Context.ANY, collective.bytes()));
            }
        }
        return underway;
    }

    @Override
    public SideChannel openSideChannel() {
        return new MpiSideChannel(
                this, blocking("Weft.run", () -> library.ask("Comm_dup", library.handle(Handle.COMM_WORLD))));
    }

    <T> T exclusively(Supplier<T> calls) {
        mutex.lock();
        try {
            return calls.get();
        } finally {
            mutex.unlock();
        }
    }

    @Override
    public boolean progress() {
        if (!mutex.tryLock()) {
            return false;
        }
        try {
            boolean started = startArrived();
            return pending.test() || started;
        } finally {
            mutex.unlock();
        }
    }

    private boolean startArrived() {
        for (int i = 0; i < probing.size(); i++) {
            Transfer receive = probing.get(i);
            if (pointToPoint.startIfArrived(receive, (MpiContext) requireNonNull(receive.owner), pending.nextSlot())) {
                pending.add(probing.remove(i));
                return true;
            }
        }
        return false;
    }

    @Override
    public String library() {
        return library.version();
    }

    /** The library's binary interface and its file. */
    public String binding() {
        return library.abi() + " ABI, " + library.file();
    }

    @Override
    public void enableChecks() {
        checked = true;
    }

    boolean isChecked() {
        return checked;
    }

    @Override
    public long[] sentTo(int node) {
        return exclusively(links[node].sent::clone);
    }

    @Override
    public long[] receivedFrom(int node) {
        return exclusively(links[node].received::clone);
    }

    @Override
    public List<Unreceived> unreceived() {
        return open.stream()
                .flatMap(context -> context.takeUnreceived().stream())
                .toList();
    }

    @Override
    public String name() {
        return "mpi";
    }

    @Override
    public Context world() {
        return world;
    }

    @Override
    public int maxTag() {
        return maxTag;
    }

    @Override
    public Bell bell() {
        return bell;
    }

    @Override
    public Bell serviceBell() {
        return serviceBell;
    }

    @Override
    public boolean ringsOnArrival() {
        return false;
    }

    @Override
    public void prod(int node) {}

    @Override
    public void close() {
        mutex.lock(); // for good: no thread may call the library after this
        library.call("Finalize");
    }
}
