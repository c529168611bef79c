package dev.weft.memory.coherence;

import dev.weft.trace.Counters;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The arrays that exist. They are allocated and closed on all nodes at once, and ids are never used again. */
public final class Regions {
    /** The cache keeps at least this share of a node's allowance, however many home pages there are. */
    private static final int CACHE_SHARE = 32;

    /** Left for the messages in flight, where the allowance is large enough. */
    private static final long MESSAGE_BYTES = 8 << 20;

    private static final int MOST_REMEMBERED = 256;

    private final int self;
    private final int nodes;
    private final long allowance;
    private final Calls calls;
    private final Twins twins;
    private final SafePoints safePoints;
    private final Eviction eviction;
    private final Map<Integer, Region> open = new ConcurrentHashMap<>();
    private final List<Region> closing = new ArrayList<>();
    private final Map<String, Counters> ofClosed = new LinkedHashMap<>();
    private @Nullable Region latest;
    private long homeBytes;
    private int allocations;

    Regions(int self, int nodes, long allowance, Calls calls, Twins twins, SafePoints safePoints, Eviction eviction) {
        this.self = self;
        this.nodes = nodes;
        this.allowance = allowance;
        this.calls = calls;
        this.twins = twins;
        this.safePoints = safePoints;
        this.eviction = eviction;
        eviction.setLimit(allowance);
        calls.serve(
                Calls.Service.ALLOCATE,
                (_, _, spec, answer) -> answer.give(add(RegionSpec.decode(spec)), Calls.NO_BYTES));
        calls.serve(Calls.Service.CLOSE, (_, id, _, answer) -> {
            remove((int) id);
            answer.give(0, Calls.NO_BYTES);
        });
    }

    public int nextId() {
        return Math.addExact(Math.multiplyExact(allocations++, nodes), self);
    }

    /** Continues with each node's verdict: -1 if it has the array, else how many bytes it has room for. */
    public void allocate(RegionSpec spec, Consumer<long[]> then) {
        calls.askAll(Calls.Service.ALLOCATE, 0, spec.encode(), then);
    }

    public void close(int id, Runnable then) {
        calls.askAll(Calls.Service.CLOSE, id, Calls.NO_BYTES, _ -> then.run());
    }

    private long add(RegionSpec spec) {
        long room = allowance - (nodes > 1 ? allowance / CACHE_SHARE : 0) - homeBytes;
        if (spec.homeBytes(self, nodes) > room) {
            return room;
        }
        open.put(spec.id(), new Region(spec, self, nodes));
        account(spec.homeBytes(self, nodes));
        return -1;
    }

    private void remove(int id) {
        Region region = open.remove(id);
        if (region == null) {
            return;
        }
        latest = null;
        region.close();
        region.closedAt = safePoints.advance();
        twins.forEach(page -> page.region == region, twins::drop);
        eviction.forget(region);
        closing.add(region);
        account(-region.spec.homeBytes(self, nodes));
        String name = ofClosed.size() < MOST_REMEMBERED ? region.spec.name() : "(others)";
        ofClosed.computeIfAbsent(name, _ -> new Counters()).addAll(region.counters);
        freeUnused();
    }

    private void account(long bytes) {
        homeBytes += bytes;
        eviction.setLimit(allowance - homeBytes - Math.min(allowance / (2 * CACHE_SHARE), MESSAGE_BYTES));
    }

    boolean hasClosing() {
        return !closing.isEmpty();
    }

    /** Frees the closed arrays that no thread can still be touching. */
    void freeUnused() {
        for (int i = closing.size() - 1; i >= 0; i--) {
            Region region = closing.get(i);
            if (region.pinCount == 0 && safePoints.allHaveSeen(region.closedAt)) {
                closing.remove(i).free();
            }
        }
    }

    /** An open array, or null. It needs no mutex. */
    public @Nullable Region find(int id) {
        return open.get(id);
    }

    /** As {@link #find}, for runs of records about one array. */
    @Nullable
    Region named(int id) {
        if (latest == null || latest.spec.id() != id) {
            latest = open.get(id);
        }
        return latest;
    }

    Map<String, Counters> counters() {
        Map<String, Counters> byName = new LinkedHashMap<>();
        ofClosed.forEach((name, counters) -> byName.put(name, counters.copy()));
        new TreeMap<>(open)
                .values()
                .forEach(region -> byName.computeIfAbsent(region.spec.name(), _ -> new Counters())
                        .addAll(region.counters));
        return byName;
    }

    /** Closes every array on this node alone. */
    public void closeHere() {
        List.copyOf(open.keySet()).forEach(this::remove);
    }
}
