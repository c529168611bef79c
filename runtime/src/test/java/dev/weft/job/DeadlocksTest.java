package dev.weft.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.Underway;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeadlocksTest {
    private static final int PATIENCE = 4;
    private static final long TEN_MEGABYTES = 10_000_000;

    private static NodeStatus waiting(int node, long round, long since, Underway... underway) {
        return NodeStatus.decode(ByteBuffer.wrap(
                new NodeStatus(node, "host", round, since, PATIENCE, false, true, List.of(underway), "").encode()));
    }

    /** The first round that is called a deadlock, or -1. */
    private static int verdict(IntFunction<List<NodeStatus>> rounds) {
        Deadlocks deadlocks = new Deadlocks();
        return IntStream.range(1, 1000)
                .filter(round -> deadlocks.find(rounds.apply(round)) != null)
                .findFirst()
                .orElse(-1);
    }

    @Test
    void allMustStayQuietTogether() {
        assertThat(verdict(round -> List.of(waiting(0, round, 0), waiting(1, round, Math.min(round, 20)))))
                .isEqualTo(21 + PATIENCE);
    }

    @Test
    void aNodeThatMovesNowAndThenIsAlive() {
        assertThat(verdict(round -> List.of(waiting(0, round, 0), waiting(1, round, (round - 1) / 3 * 3L))))
                .isEqualTo(-1);
    }

    @Test
    void aStoppedProcessIsNotJudgedByItsLastWord() {
        assertThat(verdict(round -> List.of(waiting(0, round, 0), waiting(1, 9, 0))))
                .isEqualTo(-1);
    }

    @Test
    void aLargeMessageGetsTimeOnlyIfItHasAReceive() {
        IntUnaryOperator withReceiveTag = tag -> verdict(round -> List.of(
                waiting(0, round, 0, new Underway(true, false, 1, TEN_MEGABYTES)),
                waiting(1, round, 0, new Underway(false, true, tag, TEN_MEGABYTES))));
        assertThat(withReceiveTag.applyAsInt(2)).isEqualTo(1 + PATIENCE);
        assertThat(Observer.TICK.multipliedBy(withReceiveTag.applyAsInt(1))).isGreaterThan(Duration.ofSeconds(10));
    }
}
