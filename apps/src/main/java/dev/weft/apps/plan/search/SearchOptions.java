package dev.weft.apps.plan.search;

import dev.weft.BadInputException;

/**
 * How to search.
 *
 * @param beams the most in a plan
 * @param plans how many different plans to find, each by a search of its own
 * @param threshold a search ends once its last {@code patience} generations have gained less than this share of the score
 * @param generations a search ends after so many in any case
 */
public record SearchOptions(
        int beams, int plans, int population, long seed, double threshold, int patience, int generations) {
    public static final SearchOptions DEFAULT = new SearchOptions(7, 1, 100, 1, 0.001, 60, 600);

    public SearchOptions {
        require("beams", beams, 1, 32);
        require("plans", plans, 1, 20);
        require("population", population, 2, 10_000);
        require("patience", patience, 1, 100_000);
        require("generations", generations, 1, 100_000);
        if (!(threshold >= 0 && threshold < 1)) {
            throw new BadInputException("the threshold is a share from 0 to under 1, not " + threshold);
        }
    }

    private static void require(String name, int value, int least, int most) {
        if (value < least || value > most) {
            throw new BadInputException(name + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    public SearchOptions withBeams(int count) {
        return new SearchOptions(count, plans, population, seed, threshold, patience, generations);
    }

    public SearchOptions withPlans(int count) {
        return new SearchOptions(beams, count, population, seed, threshold, patience, generations);
    }

    public SearchOptions withSeed(long other) {
        return new SearchOptions(beams, plans, population, other, threshold, patience, generations);
    }

    public SearchOptions withGenerations(int most) {
        return new SearchOptions(beams, plans, population, seed, threshold, patience, most);
    }
}
