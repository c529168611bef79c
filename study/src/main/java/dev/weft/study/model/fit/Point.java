package dev.weft.study.model.fit;

/** One measured time. */
public record Point(long bytes, double micros) {}
