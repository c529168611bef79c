package dev.weft.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.LocalJob;
import dev.weft.Weft;
import dev.weft.message.Span;
import dev.weft.system.contract.Misuse;
import dev.weft.trace.Event;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Wrong uses of messages end the job with an error that says what was wrong. */
class MessageMisuseTest {
    @ParameterizedTest
    @EnumSource
    void onTheLocalEngine(Misuse misuse) {
        LocalJob job = misuse.needsCheck() ? Weft.local(2).check() : Weft.local(2);
        assertThatThrownBy(() -> job.spmd(misuse.body())).hasMessageFindingMatch(misuse.error());
    }

    /** Those that the mpi engine finds by means of its own. */
    @ParameterizedTest
    @EnumSource(
            names = {
                "COUNTS_DIFFER",
                "LONG_REDUCTIONS_DIFFER",
                "BOTH_ARE_ROOT",
                "NEVER_RECEIVED",
                "WRONG_TYPE",
                "WRONG_TYPE_AT_ITS_RECEIVE",
                "READY_SEND_TOO_SOON"
            })
    void onTheMpiEngine(Misuse misuse) {
        Run run = Run.weft(
                "run",
                "-n",
                2,
                Run.engine("openmpi"),
                misuse.needsCheck() ? List.of("--check") : List.of(),
                Mpi.program(Misuse.class),
                misuse);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsPattern(misuse.error());
    }

    @Test
    void messagesAndCollectivesAreTraced() {
        Queue<Event> events = new ConcurrentLinkedQueue<>();
        Weft.local(2).listener(events::add).spmd(world -> {
            if (world.rank() == 0) {
                world.isend(Span.of(new int[3]), 1, 5).await();
            } else {
                world.recv(Span.of(new int[4]), 0, 5);
            }
            world.barrier();
        });
        assertThat(events.stream()
                        .map(event -> event.node() + " " + event.name() + " " + event.peer() + " " + event.key() + " "
                                + event.amount()))
                .contains(
                        "0 send 1 5 12",
                        "0 await -1 0 0",
                        "1 receive 0 5 12",
                        "1 send 0 -2 0",
                        "0 receive 1 -2 0",
                        "0 barrier -1 0 0",
                        "1 barrier -1 0 0");
    }
}
