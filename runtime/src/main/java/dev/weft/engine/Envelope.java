package dev.weft.engine;

import org.jspecify.annotations.Nullable;

/** What a probe learns of a message. {@code claim} is the engine's hold on it after a matched probe. */
public record Envelope(
        int source,
        int tag,
        long bytes,
        @Nullable ElementType type,
        @Nullable Object claim) {}
