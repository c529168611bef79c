package dev.weft;

import dev.weft.message.Communicator;

/** What every rank runs. */
@FunctionalInterface
public interface RankBody {
    void run(Communicator world) throws Exception;
}
