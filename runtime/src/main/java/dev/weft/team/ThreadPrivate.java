package dev.weft.team;

/** A value of which each thread of the team has its own, from region to region. */
public final class ThreadPrivate<T> {
    final long id;
    final Computation<T> initial;
    private final ClusterNode cluster;

    ThreadPrivate(ClusterNode cluster, long id, Computation<T> initial) {
        this.cluster = cluster;
        this.id = id;
        this.initial = initial;
    }

    @SuppressWarnings("unchecked")
    public T get() {
        Object value = cluster.worker().privateValues.get(id);
        if (value != null) {
            return (T) value;
        }
        T made = Unchecked.get(initial::run);
        set(made);
        return made;
    }

    public void set(T value) {
        cluster.worker().privateValues.put(id, value);
    }
}
