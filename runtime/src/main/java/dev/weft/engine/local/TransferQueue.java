package dev.weft.engine.local;

import dev.weft.engine.Transfer;
import org.jspecify.annotations.Nullable;

/** A first-in, first-out list linked through the transfers themselves. */
final class TransferQueue {
    private @Nullable Transfer first;
    private @Nullable Transfer last;

    @Nullable
    Transfer first() {
        return first;
    }

    void add(Transfer transfer) {
        transfer.next = null;
        if (last == null) {
            first = transfer;
        } else {
            last.next = transfer;
        }
        last = transfer;
    }

    /** Removes a transfer, given the one before it, or null if it is the first. */
    void remove(@Nullable Transfer previous, Transfer transfer) {
        if (previous == null) {
            first = transfer.next;
        } else {
            previous.next = transfer.next;
        }
        if (last == transfer) {
            last = previous;
        }
    }
}
