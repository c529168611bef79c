package dev.weft.message;

import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Algorithm;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Profile;
import dev.weft.message.algorithm.Protocol;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The algorithms and the protocol that a caller has named, and whether it wants the MPI library's otherwise. */
record Preference(List<Algorithm> algorithms, @Nullable Protocol protocol, boolean library) {
    static final Preference NONE = new Preference(List.of(), null, false);
    static final Preference LIBRARY = new Preference(List.of(), null, true);

    Preference with(Algorithm algorithm) {
        return new Preference(
                Stream.concat(Stream.of(algorithm), algorithms.stream()).toList(), protocol, library);
    }

    Preference with(Protocol named) {
        return new Preference(algorithms, named, library);
    }

    /** What the caller or else the profile names, or null if neither has a wish. */
    @Nullable
    Choice choose(Collective kind, int ranks, long bytes, Profile profile) {
        Choice profiled = library ? null : profile.choose(kind, bytes);
        if (this == NONE) {
            return profiled;
        }
        Algorithm algorithm = profiled == null ? null : profiled.algorithm();
        for (Algorithm named : algorithms.reversed()) {
            algorithm = named.serves(kind) ? named : algorithm;
        }
        if (algorithm == null && protocol == null) {
            return null;
        }
        return new Choice(
                algorithm != null ? algorithm : Algorithm.defaultFor(kind, ranks, bytes),
                protocol != null ? protocol : profiled != null ? profiled.protocol() : Protocol.DEFAULT);
    }
}
