package dev.weft.message;

import dev.weft.engine.Awaited;
import dev.weft.engine.Collective;
import dev.weft.engine.Context;
import dev.weft.engine.SendMode;
import dev.weft.engine.Transfer;
import dev.weft.message.algorithm.Choice;
import dev.weft.message.algorithm.Instruction;
import dev.weft.message.algorithm.Program;
import dev.weft.message.algorithm.Range;
import dev.weft.message.algorithm.Shape;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a collective's program, blocking or in the background. It is used again for calls of the same shape. */
final class Execution implements Awaited {
    final Collective kind;
    final Shape shape;
    final Choice choice;
    final long scratchCount;

    private final Context context;
    private final Instruction[] instructions;
    private final Transfer[] transfers;
    private Span data = Span.EMPTY;
    private Span into = Span.EMPTY;
    private Span scratch = Span.EMPTY;
    private Op op = Op.SUM;
    private int tag;
    private long signature;
    private int next;
    private @Nullable RuntimeException failure;
    private volatile boolean finishedInBackground;

    Execution(Context context, Collective kind, Shape shape, Choice choice) {
        this.context = context;
        this.kind = kind;
        this.shape = shape;
        this.choice = choice;
        Program program = Program.compile(choice.algorithm().steps(kind, shape), choice.protocol());
        instructions = program.instructions().toArray(Instruction[]::new);
        scratchCount = program.scratch();
        transfers = Stream.generate(Transfer::new).limit(program.slots()).toArray(Transfer[]::new);
    }

    /** The tag is even: go-aheads use the next one. */
    void begin(Span data, Span into, Span scratch, Op op, int tag, long signature) {
        this.data = data;
        this.into = into;
        this.scratch = scratch;
        this.op = op;
        this.tag = tag;
        this.signature = signature;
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
    public boolean isDone() {
        for (; next < instructions.length; next++) {
            Instruction instruction = instructions[next];
            Range range = instruction.range();
            switch (instruction.code()) {
                case SEND -> send(instruction, store(range), range.from(), tag, SendMode.STANDARD);
                case READY_SEND -> send(instruction, store(range), range.from(), tag, SendMode.READY);
                case BUFFERED_SEND ->
                    send(
                            instruction,
                            store(range).slice(range.from(), range.count()).pack(),
                            0,
                            tag,
                            SendMode.STANDARD);
                case SEND_GO_AHEAD -> send(instruction, Span.EMPTY, 0, tag + 1, SendMode.STANDARD);
                case RECEIVE -> receive(instruction, tag);
                case RECEIVE_GO_AHEAD -> receive(instruction, tag + 1);
                case AWAIT, AWAIT_RECEIVE -> {
                    if (!arrived(transfers[instruction.slot()])) {
                        return false;
                    }
                }
                case COPY ->
                    Span.copy(
                            store(instruction.source()),
                            instruction.source().from(),
                            store(range),
                            range.from(),
                            range.count());
                case COMBINE_LEFT, COMBINE_RIGHT ->
                    op.combine(
                            store(instruction.source()),
                            instruction.source().from(),
                            store(range),
                            range.from(),
                            range.count(),
                            instruction.code() == Instruction.Code.COMBINE_LEFT);
            }
        }
        return true;
    }

    private Span store(Range range) {
        return range.store() == Range.Store.DATA ? data : range.store() == Range.Store.INTO ? into : scratch;
    }

    private void send(Instruction instruction, Span span, long from, int label, SendMode mode) {
        Transfer send = span.describe(
                transfers[instruction.slot()], from, instruction.range().count());
        send.signature = signature;
        context.start(send.to(instruction.peer(), label, mode));
    }

    private void receive(Instruction instruction, int label) {
        Range range = instruction.range();
        Transfer receive = store(range).describe(transfers[instruction.slot()], range.from(), range.count());
        receive.signature = signature;
        context.start(receive.from(instruction.peer(), label));
    }

    private boolean arrived(Transfer transfer) {
        if (!transfer.isDone()) {
            return false;
        }
        if (!transfer.isSend && (transfer.sentSignature != signature || transfer.sentBytes != transfer.bytes)) {
            throw mismatch(transfer);
        }
        return true;
    }

    private MessageException mismatch(Transfer receive) {
        String theirs = receive.sentSignature != signature
                ? "called " + Signature.describe(receive.sentSignature)
                : "sent " + Endpoint.describeSent(receive) + " where it expected "
                        + Endpoint.describe(receive.bytes, receive.type);
        return new MessageException("rank " + context.rank() + " called " + Signature.describe(signature)
                + ", but rank " + receive.peer + " " + theirs
                + ". Every rank must call the same collectives, in the same order, with matching arguments.");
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
        return Awaited.of(() -> finishedInBackground, "the other ranks in " + Signature.describe(signature));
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
