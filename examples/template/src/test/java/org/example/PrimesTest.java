package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.weft.Weft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PrimesTest {
    @Test
    @Timeout(30)
    void countsOnThreeNodesOfTwoThreads() {
        Weft.local(3).threads(2).check().run(cluster -> assertEquals(168, Primes.count(cluster, 1000)));
    }
}
