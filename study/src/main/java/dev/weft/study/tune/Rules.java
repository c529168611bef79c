package dev.weft.study.tune;

import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Profile;
import dev.weft.message.algorithm.Profile.Wish;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns contests into a profile's rules. A choice replaces the default only between sizes at which it has clearly won. */
final class Rules {
    private static final double SAME = 1.03;

    private Rules() {}

    /** The contests are in order of size. Sizes beyond the last keep the default. */
    static List<Profile.Rule> from(Collective kind, List<Contest> contests) {
        if (!Profile.isChosenBySize(kind)) {
            Wish winner = winner(contests, Wish.DEFAULT);
            return winner.equals(Wish.DEFAULT) ? List.of() : List.of(new Profile.Rule(kind, 0, winner));
        }
        List<Profile.Rule> rules = new ArrayList<>();
        Wish current = Wish.DEFAULT;
        for (int index = 0; index + 1 < contests.size(); index++) {
            Wish winner = winner(contests.subList(index, index + 2), current);
            if (!winner.equals(current)) {
                rules.add(new Profile.Rule(
                        kind,
                        index == 0 ? 0 : contests.get(index).bytes() + (winner.equals(Wish.DEFAULT) ? 1 : 0),
                        winner));
            }
            current = winner;
        }
        if (!current.equals(Wish.DEFAULT)) {
            rules.add(new Profile.Rule(kind, contests.getLast().bytes() + 1, Wish.DEFAULT));
        }
        return rules;
    }

    /** The fastest of the choices that won every one of the contests, or the holder if it is as good. */
    private static Wish winner(List<Contest> contests, Wish holder) {
        return contests.getFirst().rivals().keySet().stream()
                .filter(choice -> contests.stream().allMatch(contest -> contest.isWonBy(choice)))
                .min(Comparator.comparingDouble(choice -> contests.stream()
                                .mapToDouble(contest -> contest.ratio(choice))
                                .sum()
                        / (choice.equals(holder) ? SAME : 1)))
                .orElse(Wish.DEFAULT);
    }
}
