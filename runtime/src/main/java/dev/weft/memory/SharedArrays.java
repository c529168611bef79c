package dev.weft.memory;

import dev.weft.engine.ElementType;
import dev.weft.memory.access.Accessor;
import dev.weft.memory.access.MemoryNode;
import dev.weft.memory.coherence.Region;
import dev.weft.memory.coherence.RegionSpec;
import dev.weft.memory.coherence.Regions;

/** Makes arrays and finds them again. For the runtime's own use. */
public final class SharedArrays {
    private SharedArrays() {}

    public static SharedArray allocate(MemoryNode node, ElementType type, Layout layout) {
        Accessor accessor = node.accessor();
        Regions regions = node.coherence.regions;
        RegionSpec spec = layout.specify(node.locked(regions::nextId), type, node.nodes);
        long[] room = new long[node.nodes];
        accessor.call(
                "the other nodes to allocate " + spec.name(),
                pending -> regions.allocate(spec, verdicts -> {
                    System.arraycopy(verdicts, 0, room, 0, room.length);
                    pending.run();
                }));
        for (int refuser = 0; refuser < room.length; refuser++) {
            if (room[refuser] >= 0) {
                close(node, spec);
                throw new IllegalArgumentException("a shared array of " + spec.length() + " " + type
                        + "s is too large: node "
                        + refuser + " would be home to " + Math.ceilDiv(spec.homeBytes(refuser, node.nodes), 1 << 20)
                        + " MiB of it, and has room for " + (room[refuser] >> 20)
                        + " MiB. Use more nodes, close other arrays, or raise --memory.");
            }
        }
        return find(node, spec.id());
    }

    static void close(MemoryNode node, RegionSpec spec) {
        node.accessor()
                .call(
                        "the other nodes to close " + spec.name(),
                        pending -> node.coherence.regions.close(spec.id(), pending));
    }

    /** This node's object for an array. */
    public static SharedArray find(MemoryNode node, int id) {
        Region region = node.coherence.regions.find(id);
        if (region == null) {
            throw new IllegalStateException("a shared array was closed while a lambda that captures it was on its way");
        }
        if (region.shell instanceof SharedArray known) {
            return known;
        }
        SharedArray array = switch (region.spec.type()) {
            case DOUBLE -> new SharedDoubles(node, region);
            case FLOAT -> new SharedFloats(node, region);
            case LONG -> new SharedLongs(node, region);
            case INT -> new SharedInts(node, region);
            default -> new SharedBytes(node, region);
        };
        region.shell = array;
        return array;
    }

    /** The id by which an open array of this cluster travels. */
    public static int idOf(MemoryNode node, SharedArray array) {
        Accessor.requireOpen(array.region);
        if (array.node != node) {
            throw new IllegalArgumentException(array + " belongs to another cluster");
        }
        return array.region.spec.id();
    }

    public static Region[] regionsOf(SharedArray[] arrays) {
        Region[] regions = new Region[arrays.length];
        for (int i = 0; i < arrays.length; i++) {
            regions[i] = arrays[i].region;
        }
        return regions;
    }
}
