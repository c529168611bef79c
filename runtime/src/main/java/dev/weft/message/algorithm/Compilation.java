package dev.weft.message.algorithm;

import dev.weft.message.algorithm.Instruction.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns steps into instructions. Overlap only posts receives earlier and waits later, which cannot deadlock a
 * protocol that is sound without it.
 */
final class Compilation {
    private record Deferred(Instruction await, int exchange) {}

    private final Protocol protocol;
    private final List<Instruction> code = new ArrayList<>();
    private final List<Deferred> deferred = new ArrayList<>();
    private final List<Instruction> atEnd = new ArrayList<>();
    private int slots;
    private int exchanges;
    /** No receive may be posted before this index: receives keep their order. */
    private int earliestPost;

    Compilation(Protocol protocol) {
        this.protocol = protocol;
    }

    Program of(List<Step> steps, boolean adding) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (adding
                    && i + 1 < steps.size()
                    && step instanceof Step.Exchange first
                    && steps.get(i + 1) instanceof Step.Combine then
                    && addsWhatArrives(first, then)) {
                exchange(new Step.Exchange(first.to(), first.sent(), first.from(), then.into(), first.leads()), true);
                i++;
                continue;
            }
            switch (step) {
                case Step.Exchange exchange -> exchange(exchange, false);
                case Step.Copy copy -> local(Code.COPY, copy.from(), copy.into());
                case Step.Combine combine ->
                    local(
                            combine.fromIsLeft() ? Code.COMBINE_LEFT : Code.COMBINE_RIGHT,
                            combine.from(),
                            combine.into());
            }
        }
        settle(wait -> true);
        code.addAll(atEnd);
        long scratch = code.stream()
                .flatMap(instruction -> Stream.of(instruction.range(), instruction.source()))
                .filter(range -> range.store() == Range.Store.SCRATCH)
                .mapToLong(Range::end)
                .max()
                .orElse(0);
        return new Program(List.copyOf(code), slots, scratch);
    }

    private static boolean addsWhatArrives(Step.Exchange exchange, Step.Combine combine) {
        Range received = exchange.received();
        return received.store() == combine.from().store()
                && received.from() == combine.from().from()
                && received.count() == combine.from().count()
                && !exchange.sent().overlaps(combine.into());
    }

    private void local(Code operation, Range from, Range into) {
        settleBeforeWriting(into);
        if (operation == Code.COMBINE_RIGHT) {
            settleBeforeWriting(from);
        } else {
            settleBeforeReading(from);
        }
        code.add(new Instruction(operation, 0, Step.NOBODY, into, from));
    }

    private void exchange(Step.Exchange step, boolean adds) {
        exchanges++;
        settleBeforeReading(step.sent());
        settleBeforeWriting(step.received());
        int start = code.size();
        int option = protocol.option();
        boolean follows = protocol.ordered() && !step.leads();
        boolean postsFirst = follows
                || protocol.overlap() != Protocol.Overlap.NONE
                || (option >= 2 && !(option == 6 && protocol.ordered()));
        Instruction received = postsFirst ? post(step, adds) : null;
        if (protocol.overlap() == Protocol.Overlap.MODEST) {
            earliestPost = Math.max(earliestPost, start);
        }
        if (follows) {
            finish(received);
        }
        Instruction sent = send(step, follows);
        if (!follows) {
            finish(postsFirst ? received : post(step, adds));
        }
        finish(sent);
        if (protocol.overlap() == Protocol.Overlap.MODEST) {
            settle(wait -> wait.exchange() < exchanges);
        }
    }

    private boolean needsGoAhead() {
        return protocol.option() == 4 || protocol.option() == 5 || (protocol.option() == 6 && protocol.ordered());
    }

    /** Posts the receive, and returns its await. */
    private @Nullable Instruction post(Step.Exchange step, boolean adds) {
        if (step.from() == Step.NOBODY) {
            return null;
        }
        int at = code.size();
        while (protocol.overlap() != Protocol.Overlap.NONE
                && at > earliestPost
                && !code.get(at - 1).touches(step.received())) {
            at--;
        }
        Instruction receive = new Instruction(
                Code.RECEIVE, slots++, step.from(), step.received(), adds ? step.received() : Range.EMPTY);
        code.add(at++, receive);
        if (needsGoAhead()) {
            Instruction goAhead = start(Code.SEND_GO_AHEAD, step.from(), Range.EMPTY);
            code.add(at++, goAhead);
            atEnd.add(await(goAhead));
        }
        earliestPost = at;
        return await(receive);
    }

    /** Starts the send, and returns its await if the protocol's send does not block. */
    private @Nullable Instruction send(Step.Exchange step, boolean follows) {
        if (step.to() == Step.NOBODY) {
            return null;
        }
        int option = protocol.option();
        if (needsGoAhead()) {
            Instruction goAhead = start(Code.RECEIVE_GO_AHEAD, step.to(), Range.EMPTY);
            code.add(goAhead);
            code.add(await(goAhead));
        }
        if (option == 0 && !protocol.ordered()) {
            Instruction buffered = start(Code.BUFFERED_SEND, step.to(), step.sent());
            code.add(buffered);
            atEnd.add(await(buffered));
            return null;
        }
        Instruction send = start(option == 4 || option == 5 ? Code.READY_SEND : Code.SEND, step.to(), step.sent());
        code.add(send);
        if (!follows && (option % 2 == 1 || (option == 6 && !protocol.ordered()))) {
            return await(send);
        }
        code.add(await(send));
        return null;
    }

    private void finish(@Nullable Instruction await) {
        if (await == null) {
            return;
        }
        // An empty message is a signal: what follows it depends on its arrival, not on its data.
        boolean signal = await.code() == Code.AWAIT_RECEIVE && await.range().count() == 0;
        if (protocol.overlap() == Protocol.Overlap.NONE || signal) {
            code.add(await);
        } else {
            deferred.add(new Deferred(await, exchanges));
        }
    }

    private void settleBeforeReading(Range range) {
        settle(wait -> wait.await().code() == Code.AWAIT_RECEIVE && wait.await().touches(range));
    }

    private void settleBeforeWriting(Range range) {
        settle(wait -> wait.await().touches(range));
    }

    private void settle(Predicate<Deferred> due) {
        deferred.stream().filter(due).forEach(wait -> code.add(wait.await()));
        deferred.removeIf(due);
    }

    private Instruction start(Code operation, int peer, Range range) {
        return new Instruction(operation, slots++, peer, range, Range.EMPTY);
    }

    private static Instruction await(Instruction started) {
        Code operation = started.code() == Code.RECEIVE ? Code.AWAIT_RECEIVE : Code.AWAIT;
        return new Instruction(operation, started.slot(), started.peer(), started.range(), Range.EMPTY);
    }
}
