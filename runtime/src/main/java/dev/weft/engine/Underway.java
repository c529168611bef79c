package dev.weft.engine;

/** An unfinished operation whose data a library may be moving unseen. A collective both sends and receives. */
public record Underway(boolean sends, boolean receives, int tag, long bytes) {}
