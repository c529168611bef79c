package dev.weft.message.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.Collective;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BroadcastsTest {
    @Test
    void twoLevelsCrossToEachHostOnce() {
        int[] hosts = {0, 1, 2, 0, 1, 2, 0, 1};
        List<Integer> entered = new ArrayList<>();
        for (int rank = 0; rank < hosts.length; rank++) {
            Shape shape = new Shape(rank, hosts.length, 100, 4, 1, true, new int[0], new int[0], hosts);
            for (Step step : Algorithm.TWOLEVEL.steps(Collective.BCAST, shape)) {
                if (step instanceof Step.Exchange sent && sent.to() != Step.NOBODY && hosts[sent.to()] != hosts[rank]) {
                    entered.add(hosts[sent.to()]);
                }
            }
        }
        assertThat(entered).containsExactlyInAnyOrder(0, 2);
    }
}
