package dev.weft.study.tune;

import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns contests into a profile's rules. A choice replaces the default only between sizes at which it has clearly won. */
final class Rules {
    private static final double SAME = 1.03;

    private Rules() {}

    /** The contests are in order of size. Sizes beyond the last keep the default. */
    static List<Profile.Rule> from(Collective kind, List<Contest> contests) {
        if (!Profile.isChosenBySize(kind)) {
            Choice winner = winner(contests, null);
            return winner == null ? List.of() : List.of(new Profile.Rule(kind, 0, winner));
        }
        List<Profile.Rule> rules = new ArrayList<>();
        Choice current = null;
        for (int index = 0; index + 1 < contests.size(); index++) {
            Choice winner = winner(contests.subList(index, index + 2), current);
            if (!Objects.equals(winner, current)) {
                rules.add(new Profile.Rule(
                        kind, index == 0 ? 0 : contests.get(index).bytes() + (winner == null ? 1 : 0), winner));
            }
            current = winner;
        }
        if (current != null) {
            rules.add(new Profile.Rule(kind, contests.getLast().bytes() + 1, null));
        }
        return rules;
    }

    /** The fastest of the choices that won every one of the contests, or the holder if it is as good. */
    private static @Nullable Choice winner(List<Contest> contests, @Nullable Choice holder) {
        return contests.getFirst().rivals().keySet().stream()
                .filter(choice -> contests.stream().allMatch(contest -> contest.isWonBy(choice)))
                .min(Comparator.comparingDouble(choice -> contests.stream()
                                .mapToDouble(contest -> contest.ratio(choice))
                                .sum()
                        / (choice.equals(holder) ? SAME : 1)))
                .orElse(null);
    }
}
