package dev.weft.message;

import dev.weft.engine.Context;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ordered set of the job's ranks, from which communicators are made. Working with groups sends nothing. */
public final class Group {
    private final List<Integer> nodes;
    private final int self;

    private Group(Stream<Integer> nodes, int self) {
        this.nodes = nodes.toList();
        this.self = self;
    }

    static Group of(Context context) {
        return new Group(IntStream.range(0, context.size()).mapToObj(context::node), context.node(context.rank()));
    }

    public int size() {
        return nodes.size();
    }

    /** The caller's rank in this group, or {@link Communicator#NULL_RANK} if it is no member. */
    public int rank() {
        return rankOf(self);
    }

    /** The rank that one of this group's ranks has in another, or {@link Communicator#NULL_RANK}. */
    public int translate(int rank, Group other) {
        Endpoint.checkRank(rank, size(), "member");
        return other.rankOf(nodes.get(rank));
    }

    private int rankOf(int node) {
        int rank = nodes.indexOf(node);
        return rank < 0 ? Communicator.NULL_RANK : rank;
    }

    /** The given ranks, in the given order. */
    public Group include(int... ranks) {
        Set<Integer> chosen = new LinkedHashSet<>();
        for (int rank : ranks) {
            Endpoint.checkRank(rank, size(), "member");
            if (!chosen.add(nodes.get(rank))) {
                throw new IllegalArgumentException("rank " + rank + " is listed twice");
            }
        }
        return new Group(chosen.stream(), self);
    }

    public Group exclude(int... ranks) {
        return difference(include(ranks));
    }

    /** This group's members, then those that only the other has. */
    public Group union(Group other) {
        return new Group(Stream.concat(nodes.stream(), other.nodes.stream()).distinct(), self);
    }

    public Group intersection(Group other) {
        return new Group(nodes.stream().filter(Set.copyOf(other.nodes)::contains), self);
    }

    public Group difference(Group other) {
        return new Group(nodes.stream().filter(Predicate.not(Set.copyOf(other.nodes)::contains)), self);
    }

    /** Equal groups have the same members in the same order. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Group group && nodes.equals(group.nodes);
    }

    @Override
    public int hashCode() {
        return nodes.hashCode();
    }

    @Override
    public String toString() {
        return "the world's ranks " + nodes;
    }
}
