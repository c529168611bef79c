package dev.weft.memory.coherence;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Says when a withdrawn right is gone: every local thread has been at a safe point since, and no view uses it.
 *
 * <p>Each withdrawal starts an epoch. A thread at a safe point pins the pages of its open views and notes the epoch,
 * under the mutex. Views that it opens later cost no pin until its next safe point, as its old epoch covers them.
 */
public final class SafePoints {
    private static final long INSIDE = Long.MAX_VALUE;

    /** One thread's place in time. It starts inside the runtime. */
    public final class Presence {
        private long seen = INSIDE;

        /** The thread stops touching pages, other than those it has pinned. */
        public void enter() {
            seen = INSIDE;
        }

        public void leave() {
            seen = epoch.getPlain();
        }

        /** Whether a safe point would let a right go. The owner calls it without the mutex. */
        public boolean isBehind() {
            return seen < epoch.getOpaque();
        }
    }

    private final AtomicLong epoch = new AtomicLong();
    private final List<Presence> threads = new ArrayList<>();

    public Presence register() {
        Presence presence = new Presence();
        threads.add(presence);
        return presence;
    }

    /** Lowers a page's right to the given one, if it is higher. */
    void withdraw(Page page, byte remaining) {
        if (page.region.rights[page.index] > remaining) {
            page.region.rights[page.index] = remaining;
            page.withdrawnAt = advance();
        }
    }

    long advance() {
        epoch.setOpaque(epoch.getPlain() + 1);
        return epoch.getPlain();
    }

    boolean allHaveSeen(long withdrawal) {
        for (int i = 0; i < threads.size(); i++) {
            if (threads.get(i).seen < withdrawal) {
                return false;
            }
        }
        return true;
    }

    boolean isGone(Page page, byte right) {
        return allHaveSeen(page.withdrawnAt) && !page.region.isPinned(page.index, right);
    }
}
