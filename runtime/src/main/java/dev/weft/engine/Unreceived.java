package dev.weft.engine;

/** A message that has arrived from a node and that no receive has taken. A collective's has a positive signature. */
public record Unreceived(int node, int tag, long bytes, ElementType type, long signature) {}
