package dev.weft.team;

import java.io.Serializable;
import java.util.function.DoubleBinaryOperator;

/** An associative operation that can travel to other nodes. */
@FunctionalInterface
public interface DoubleOperation extends DoubleBinaryOperator, Serializable {}
