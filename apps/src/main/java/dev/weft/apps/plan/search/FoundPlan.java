package dev.weft.apps.plan.search;

import dev.weft.apps.plan.dose.Plan;
import dev.weft.apps.plan.score.Assessment;
import java.util.List;

/** A plan with its dose in Gy at every voxel of the grid, how that dose does, and the course of its search. */
public record FoundPlan(Plan plan, float[] dose, Assessment assessment, List<Generation> history) {}
