package dev.weft.study.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.common.Samples;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Profile;
import dev.weft.message.algorithm.Profile.Wish;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TunerTest {
    private static final Wish RING = Wish.parse("ringsum 0,2");

    /** Contests at 8, 16, 32... bytes, in which the choice takes these times and the default takes 1. */
    private static List<String> rules(Collective kind, Wish choice, double noise, double... times) {
        List<Contest> contests = IntStream.range(0, times.length)
                .mapToObj(i -> new Contest(8L << i, around(1, noise), Map.of(choice, around(times[i], noise))))
                .toList();
        return Rules.from(kind, contests).stream().map(Profile.Rule::toString).toList();
    }

    private static Samples around(double time, double noise) {
        return new Samples(time - noise, time, time, time, time + noise);
    }

    @Test
    void replacesTheDefaultOnlyBetweenClearWins() {
        assertThat(rules(Collective.ALLREDUCE, RING, 0.01, 0.5, 1.2, 0.5, 0.6, 0.7, 0.97, 0.5))
                .containsExactly("allreduce.32=ringsum 0,2", "allreduce.129=default");
        assertThat(rules(Collective.ALLREDUCE, RING, 0.01, 0.5, 0.5))
                .containsExactly("allreduce.0=ringsum 0,2", "allreduce.17=default");
        assertThat(rules(Collective.ALLREDUCE, RING, 0.3, 0.5, 0.5)).isEmpty();
    }

    @Test
    void anUnevenCollectiveNeedsAWinAtEverySize() {
        Wish swap = Wish.parse("swtrans 0,1");
        assertThat(rules(Collective.ALLTOALLV, swap, 0.01, 0.5, 0.5, 1.1)).isEmpty();
        assertThat(rules(Collective.ALLTOALLV, swap, 0.01, 0.5, 0.5, 0.8)).containsExactly("alltoallv.0=swtrans 0,1");
    }

    @Test
    void allRanksMakeOneProfileThatReadsBack(@TempDir Path folder) {
        Weft.local(3).spmd(world -> {
            Tuner tuner = new Tuner(world, List.of(Collective.ALLREDUCE), 32, 0.01);
            Tuning tuning = tuner.tune();
            Path file = folder.resolve("profile" + world.rank());
            tuning.writeProfile(file);
            assertThat(world.allgatherObject(Profile.read(file).text(), String.class))
                    .containsOnly(tuning.profile().text());
            assertThat(tuning.profile().text()).contains("measured.ranks=3");
            Profile given = new Profile(null, List.of(new Profile.Rule(Collective.ALLREDUCE, 0, RING)));
            assertThat(tuner.evaluate(given).results())
                    .extracting(Tuning.Row::bytes)
                    .containsExactly(24L);
        });
    }
}
