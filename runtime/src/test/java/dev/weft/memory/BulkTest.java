package dev.weft.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.engine.Parcels;
import dev.weft.message.Communicator;
import dev.weft.message.Messaging;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes too large for one batch, which travel in parcels while there are any. */
class BulkTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void moreThanTheParcelsHoldArrivesWholeAndLeavesThemFree(int nodes) {
        Weft.local(nodes).threads(1).spmd(world -> {
            int free = freeParcels(world);
            assertThat(free).isPositive();
            int each = 3 * free * Parcels.CAPACITY / Long.BYTES / 2;
            Weft.run(world, cluster -> {
                SharedLongs shared = cluster.longs((long) nodes * each);
                cluster.parallel(team -> {
                    long[] mine = new long[each];
                    long[] seen = new long[each];
                    // The later rounds write another node's pages.
                    for (int round = 0; round < 6; round++) {
                        long written = (long) (team.id() + round / 4) % nodes * each;
                        long read = (written + each) % shared.length();
                        long stamp = (long) round << 32;
                        Arrays.setAll(mine, i -> stamp + written + i);
                        shared.copyFrom(mine, written);
                        team.barrier();
                        shared.copyTo(seen, read);
                        Arrays.setAll(mine, i -> stamp + read + i);
                        assertThat(Arrays.mismatch(seen, mine)).isEqualTo(-1);
                        team.barrier();
                    }
                });
            });
            world.barrier();
            assertThat(freeParcels(world)).isEqualTo(free);
        });
    }

    private static int freeParcels(Communicator world) {
        Parcels parcels = Messaging.of(world).engine().parcels();
        long[] taken = LongStream.generate(parcels::take)
                .takeWhile(address -> address != 0)
                .toArray();
        Arrays.stream(taken).forEach(parcels::release);
        return taken.length;
    }
}
