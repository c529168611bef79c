package dev.weft.apps.plan.search;

/** The best and the median score of a population, on the search's sample of voxels. Generations count from 1. */
public record Generation(int number, double best, double median) {}
