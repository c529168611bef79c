package dev.weft.message;

import dev.weft.engine.Awaited;
import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.engine.ElementType;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Instruction;
import dev.weft.message.algorithm.Program;
import dev.weft.message.algorithm.Range;
import dev.weft.message.algorithm.Shape;
import dev.weft.message.algorithm.Step;
import dev.weft.trace.Event;
import dev.weft.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a collective's program, blocking or in the background. It is used again for calls of the same shape. */
final class Execution implements Awaited {
    /** What decides a program, beside the communicator. */
    record Plan(
            Collective kind, ElementType type, Op op, Shape shape, Choice choice, boolean addsOnArrival, int slices) {
        long signature() {
            return Signature.of(
                    kind, type, op, kind.hasRoot() ? shape.root() : 0, kind.hasEvenBlocks() ? shape.count() : 0);
        }
    }

    final Plan plan;
    final long scratchCount;

    private final Context context;
    private final Tracer tracer;
    private final Instruction[] instructions;
    private final Transfer[] transfers;
    private final long signature;
    private int next;
    private @Nullable RuntimeException failure;
    private volatile boolean finishedInBackground;

    private Span data = Span.EMPTY;
    private Span into = Span.EMPTY;
    private Span scratch = Span.EMPTY;
    private int tag;

    /** With {@code spins}, a receive that is awaited at once may watch for its message before it is posted. */
    Execution(Context context, Tracer tracer, Plan plan, boolean spins) {
        this.context = context;
        this.tracer = tracer;
        this.plan = plan;
        signature = plan.signature();
        List<Step> steps = new ArrayList<>(plan.choice.algorithm().steps(plan.kind, plan.shape, plan.slices));
        if (plan.kind.hasEvenBlocks()
                && plan.shape.count() << plan.type.shift() > context.signedBytes()
                && context.size() > 1) {
            steps.addFirst(signatureToNextRank(context.rank(), context.size()));
        }
        Program program = plan.addsOnArrival
                ? Program.compileAdding(steps, plan.choice.protocol())
                : Program.compile(steps, plan.choice.protocol());
        instructions = program.instructions().toArray(new Instruction[0]);
        scratchCount = program.scratch();
        transfers = transfers(program.slots(), signature);
        for (int i = 1; spins && i < instructions.length; i++) {
            if (instructions[i - 1].code() == Instruction.Code.RECEIVE
                    && instructions[i].code() == Instruction.Code.AWAIT_RECEIVE) {
                transfers[instructions[i - 1].slot()].awaitedAtOnce =
                        instructions[i - 1].slot() == instructions[i].slot();
            }
        }
    }

    /** The same program with transfers of its own, for one call in the background. */
    Execution(Execution compiled) {
        context = compiled.context;
        tracer = compiled.tracer;
        plan = compiled.plan;
        signature = compiled.signature;
        instructions = compiled.instructions;
        scratchCount = compiled.scratchCount;
        transfers = transfers(compiled.transfers.length, signature);
    }

    private static Transfer[] transfers(int slots, long signature) {
        Transfer[] transfers = new Transfer[slots];
        for (int slot = 0; slot < slots; slot++) {
            transfers[slot] = new Transfer();
            transfers[slot].signature = signature;
        }
        return transfers;
    }

    private static Step signatureToNextRank(int rank, int size) {
        return new Step.Exchange((rank + 1) % size, Range.EMPTY, (rank + size - 1) % size, Range.EMPTY, rank % 2 == 0);
    }

    /** The tag is even: go-aheads use the next one. */
    void begin(Span data, Span into, Span scratch, int tag) {
        this.data = data;
        this.into = into;
        this.scratch = scratch;
        this.tag = tag;
        next = 0;
    }

    /** Lets go of the caller's buffers. */
    void end() {
        data = into = scratch = Span.EMPTY;
        for (Transfer transfer : transfers) {
            transfer.forgetBuffer();
        }
    }

    /** Goes as far as it can without waiting. One thread at a time. */
    @Override
    @SuppressWarnings("IfChainToSwitch") // a switch on an enum costs two loads more, for every message
    public boolean isDone() {
        for (; next < instructions.length; next++) {
            Instruction instruction = instructions[next];
            Instruction.Code code = instruction.code();
            if (code == Instruction.Code.AWAIT || code == Instruction.Code.AWAIT_RECEIVE) {
                if (!arrived(transfers[instruction.slot()])) {
                    return false;
                }
            } else if (code == Instruction.Code.SEND) {
                send(instruction);
            } else if (code == Instruction.Code.RECEIVE) {
                context.start(receive(instruction, tag));
            } else if (code == Instruction.Code.COMBINE_LEFT || code == Instruction.Code.COMBINE_RIGHT) {
                Range range = instruction.range();
                plan.op.combine(
                        store(instruction.source()),
                        instruction.source().from(),
                        store(range),
                        range.from(),
                        range.count(),
                        code == Instruction.Code.COMBINE_LEFT);
            } else {
                runRare(instruction, instruction.range());
            }
        }
        return true;
    }

    /** Kept out of the loop, which the compiler can then take in whole. */
    private void runRare(Instruction instruction, Range range) {
        switch (instruction.code()) {
            case READY_SEND -> send(instruction, store(range), range.from(), tag, SendMode.READY);
            case BUFFERED_SEND ->
                send(
                        instruction,
                        store(range).slice(range.from(), range.count()).pack(),
                        0,
                        tag,
                        SendMode.STANDARD);
            case SEND_GO_AHEAD -> send(instruction, Span.EMPTY, 0, tag + 1, SendMode.STANDARD);
            case RECEIVE_GO_AHEAD -> context.start(receive(instruction, tag + 1));
            default ->
                Span.copy(
                        store(instruction.source()),
                        instruction.source().from(),
                        store(range),
                        range.from(),
                        range.count());
        }
    }

    private Span store(Range range) {
        return range.store() == Range.Store.DATA ? data : range.store() == Range.Store.INTO ? into : scratch;
    }

    /** A send is never the last instruction. It takes along a receive that follows it. */
    private void send(Instruction instruction) {
        Range range = instruction.range();
        Instruction following = instructions[next + 1];
        if (following.code() != Instruction.Code.RECEIVE || tracer.isOn()) {
            send(instruction, store(range), range.from(), tag, SendMode.STANDARD);
            return;
        }
        next++;
        Transfer send = store(range).describe(transfers[instruction.slot()], range.from(), range.count());
        context.start(send.to(instruction.peer(), tag, SendMode.STANDARD), receive(following, tag));
    }

    private void send(Instruction instruction, Span span, long from, int label, SendMode mode) {
        long start = tracer.begin();
        Transfer send = span.describe(
                transfers[instruction.slot()], from, instruction.range().count());
        context.start(send.to(instruction.peer(), label, mode));
        if (tracer.isOn()) {
            tracer.sent(start, context.node(send.peer), Event.COLLECTIVE_TAG, send.bytes);
        }
    }

    private Transfer receive(Instruction instruction, int label) {
        Range range = instruction.range();
        Transfer receive = store(range).describe(transfers[instruction.slot()], range.from(), range.count());
        receive.adds = instruction.adds();
        return receive.from(instruction.peer(), label);
    }

    private boolean arrived(Transfer transfer) {
        if (!transfer.isDone()) {
            return false;
        }
        if (!transfer.isSend) {
            requireMatch(transfer, context);
            if (tracer.isOn()) {
                tracer.received(tracer.begin(), context.node(transfer.peer), Event.COLLECTIVE_TAG, transfer.bytes);
            }
        }
        return true;
    }

    static void requireMatch(Transfer receive, Context context) {
        if (receive.sentSignature != receive.signature || receive.sentBytes != receive.bytes) {
            throw mismatch(receive, receive.signature, context);
        }
    }

    private static MessageException mismatch(Transfer receive, long signature, Context context) {
        String theirs = receive.sentSignature != signature
                ? "called " + Signature.describe(receive.sentSignature)
                : "sent " + Endpoint.describeSent(receive) + " where it expected "
                        + Endpoint.describe(receive.bytes, receive.type);
        return new MessageException("rank " + context.rank() + " called " + Signature.describe(signature)
                + ", but rank " + receive.peer + " " + theirs + "." + Signature.ADVICE);
    }

    /** Returns whether it has finished, well or badly. */
    boolean advanceInBackground() {
        try {
            finishedInBackground = isDone();
        } catch (RuntimeException failed) {
            failure = failed;
            finishedInBackground = true;
        }
        return finishedInBackground;
    }

    Awaited inBackground() {
        return new Awaited() {
            @Override
            public boolean isDone() {
                return finishedInBackground;
            }

            @Override
            public String describe() {
                return Execution.this.describe();
            }
        };
    }

    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public String describe() {
        int peer = instructions[Math.min(next, instructions.length - 1)].peer();
        return "rank " + peer + " in " + Signature.describe(signature);
    }
}
