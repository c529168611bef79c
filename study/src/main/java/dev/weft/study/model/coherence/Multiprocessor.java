package dev.weft.study.model.coherence;

import dev.weft.study.model.coherence.Code.Kind;
import dev.weft.study.model.coherence.Primitive.Variable;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Runs a primitive one action at a time, and checks each. Between actions every processor stands at an access or a wait.
 *
 * <pre>
 * state     | memory | holder of each lock, plus 1 | each line's state in each cache | processors |
 * processor | next instruction | phase | turns | stack height | stack | registers |
 * </pre>
 *
 * Holders and turns exist only for the checks. Turns count the sends or barriers begun, less the least of all processors'.
 */
final class Multiprocessor {
    private static final int MOST_LOCAL_STEPS = 10_000;
    private static final int PHASE = 1;
    private static final int TURNS = 2;
    private static final int HEIGHT = 3;
    private static final int STACK = 4;

    /**
     * One phase of a processor's transfer, and what follows it at once.
     *
     * @param missed the variable of a miss that it completes, or -1
     * @param rounds how many sends or barriers processor 0 begins in it
     */
    record Action(short[] next, Transfer transfer, int phase, int missed, int rounds) {}

    final Primitive primitive;
    final int processors;
    private final CacheTable table;
    private final List<Integer> phaseCounts;
    private final int holders;
    private final int caches;
    private final int firstProcessor;
    private final int processorWidth;

    Multiprocessor(Primitive primitive, CacheTable table, int processors, List<Integer> phaseCounts) {
        this.primitive = primitive;
        this.table = table;
        this.processors = processors;
        this.phaseCounts = phaseCounts;
        holders = primitive.initialMemory.length;
        caches = primitive.uses(Kind.ENTER) || primitive.uses(Kind.LEAVE) ? 2 * holders : holders;
        firstProcessor = caches + primitive.lines() * processors;
        processorWidth = STACK + primitive.stackDepth + primitive.registers;
    }

    short[] start() {
        short[] state = new short[firstProcessor + processors * processorWidth];
        for (int cell = 0; cell < holders; cell++) {
            state[cell] = (short) primitive.initialMemory[cell];
        }
        for (int id = 0; id < processors; id++) {
            new Processor(state, id).settle();
        }
        return state;
    }

    Transfer pending(short[] state, int id) {
        return new Processor(state, id).pending();
    }

    int phase(short[] state, int id) {
        return state[firstProcessor + id * processorWidth + PHASE];
    }

    Action act(short[] state, int id) {
        short[] next = state.clone();
        Processor processor = new Processor(next, id);
        Transfer transfer = processor.pending();
        int phase = phase(state, id);
        if (phase + 1 < phaseCounts.get(transfer.ordinal())) {
            next[processor.base + PHASE]++;
            return new Action(next, transfer, phase, -1, 0);
        }
        int missed = transfer.isMiss() ? processor.code().operand() : -1;
        processor.complete();
        int turns = processor.settle();
        for (int other = 0; other < processors; other++) {
            // A transfer starts afresh if this action has changed its kind.
            if (other == id || (phase(state, other) > 0 && pending(next, other) != pending(state, other))) {
                next[firstProcessor + other * processorWidth + PHASE] = 0;
            }
        }
        return new Action(next, transfer, phase, missed, id == 0 ? turns : 0);
    }

    /** What a processor is about to do. */
    String describe(short[] state, int id) {
        return "processor " + id + ", line " + new Processor(state, id).describe();
    }

    private static Violation violation(String rule) {
        return new Violation(rule, List.of());
    }

    private final class Processor {
        private final short[] state;
        private final int id;
        private final int base;
        private final int registers;

        Processor(short[] state, int id) {
            this.state = state;
            this.id = id;
            base = firstProcessor + id * processorWidth;
            registers = base + STACK + primitive.stackDepth;
        }

        Code code() {
            return primitive.code.get(state[base]);
        }

        private void push(int value) {
            if (value != (short) value) {
                throw violation("the value " + value + " does not fit in 16 bits; keep counts modulo something small");
            }
            state[base + STACK + state[base + HEIGHT]++] = (short) value;
        }

        private int peek(int below) {
            return state[base + STACK + state[base + HEIGHT] - 1 - below];
        }

        private int pop() {
            int value = peek(0);
            state[base + STACK + --state[base + HEIGHT]] = 0;
            return value;
        }

        private boolean stores() {
            return code().kind() != Kind.LOAD;
        }

        private Variable variable() {
            return primitive.variables.get(code().operand());
        }

        private int checked(Variable variable, int index) {
            if (index < 0 || index >= variable.length()) {
                throw violation("processor " + id + " uses " + variable.name() + "[" + index + "], which has "
                        + variable.length() + " elements");
            }
            return index;
        }

        private int index() {
            return checked(variable(), peek(stores() ? 1 : 0));
        }

        private int line() {
            return caches + (variable().firstLine() + index()) * processors;
        }

        private CacheTable.Access access() {
            return new CacheTable.Access(state, line(), processors, id, stores());
        }

        /** An access with no rule fails once it is taken, so that the trace ends with it. */
        Transfer pending() {
            if (code().kind() == Kind.WAIT) {
                return Transfer.WAIT;
            }
            CacheTable.Rule rule = table.rule(access());
            return rule == null ? Transfer.INTERNAL : rule.transfer();
        }

        void complete() {
            Kind kind = code().kind();
            if (kind != Kind.WAIT) {
                table.apply(access());
                int cell = variable().firstCell() + index();
                int value = stores() ? pop() : 0;
                pop();
                int old = state[cell];
                push(kind == Kind.LOAD || kind == Kind.ADD ? old + value : value);
                state[cell] = (short) pop();
                if (kind != Kind.STORE) {
                    push(old);
                }
            }
            state[base]++;
        }

        /** Runs up to the next action that takes time, and returns how many turns it began. */
        int settle() {
            int turns = 0;
            for (int steps = 0; !code().kind().takesTime(); steps++) {
                Code code = code();
                if (steps == MOST_LOCAL_STEPS) {
                    throw violation(
                            "processor " + id + " loops at line " + code.line() + " without any access or wait");
                }
                state[base]++;
                run(code);
                turns += code.kind() == Kind.BEGIN_SEND || code.kind() == Kind.ARRIVE ? 1 : 0;
            }
            for (int register = 0; register < primitive.registers; register++) {
                if (!primitive.isLive(register, state[base])) {
                    state[registers + register] = 0;
                }
            }
            if (code().kind() != Kind.WAIT) {
                checked(variable(), peek(stores() ? 1 : 0));
            }
            return turns;
        }

        private void run(Code code) {
            switch (code.kind()) {
                case PUSH -> push(code.operand());
                case GET -> push(state[registers + code.operand()]);
                case SET -> state[registers + code.operand()] = (short) pop();
                case DROP -> pop();
                case SELF -> push(id);
                case NEXT -> push((id + 1) % processors);
                case PROCESSORS -> push(processors);
                case CALCULATE -> calculate(code);
                case JUMP -> state[base] = (short) code.operand();
                case JUMP_IF_FALSE -> state[base] = pop() == 0 ? (short) code.operand() : state[base];
                case AND, OR -> {
                    if ((peek(0) == 0) == (code.kind() == Kind.AND)) {
                        state[base] = (short) code.operand();
                    } else {
                        pop();
                    }
                }
                case ASSERT -> {
                    if (pop() == 0) {
                        throw violation("the assertion at line " + code.line() + " fails on processor " + id);
                    }
                }
                case ENTER, LEAVE -> pass(code);
                case BEGIN_SEND, ARRIVE -> beginTurn();
                case END_RECEIVE -> {
                    if (turns(0) - turns(1) != id) {
                        throw violation("sends and receives do not alternate: processor " + id
                                + " receives a message that was not sent");
                    }
                }
                case DEPART -> {
                    for (int other = 0; other < processors; other++) {
                        if (turns(other) < turns(id)) {
                            throw violation("processor " + id + " leaves a barrier that processor " + other
                                    + " has not reached");
                        }
                    }
                }
                case WAIT, LOAD, STORE, SWAP, ADD -> throw new IllegalStateException(code + " takes time");
            }
        }

        private void calculate(Code code) {
            int right = pop();
            if (right == 0 && "/%".contains(Code.OPERATORS.get(code.operand()))) {
                throw violation("processor " + id + " divides by zero at line " + code.line());
            }
            push(code.calculate(pop(), right));
        }

        private void pass(Code code) {
            Variable lock = primitive.variables.get(code.operand());
            int index = checked(lock, pop());
            int slot = holders + lock.firstCell() + index;
            int holder = state[slot] - 1;
            if (code.kind() == Kind.ENTER && holder >= 0) {
                throw violation("the lock does not exclude: processor " + id + " enters " + name(lock, index)
                        + " while processor " + holder + " holds it");
            }
            if (code.kind() == Kind.LEAVE && holder != id) {
                throw violation("processor " + id + " leaves " + name(lock, index) + ", which it does not hold");
            }
            state[slot] = (short) (code.kind() == Kind.ENTER ? id + 1 : 0);
        }

        private int turns(int of) {
            return state[firstProcessor + of * processorWidth + TURNS];
        }

        private void beginTurn() {
            state[base + TURNS]++;
            if (IntStream.range(0, processors).allMatch(other -> turns(other) > 0)) {
                for (int other = 0; other < processors; other++) {
                    state[firstProcessor + other * processorWidth + TURNS]--;
                }
            }
        }

        String describe() {
            String action = code().line() + ": " + code().kind().name().toLowerCase(Locale.ROOT);
            if (code().kind() == Kind.WAIT) {
                return action;
            }
            return action + " " + name(variable(), index()) + (stores() ? ", " + peek(0) : "") + "; it holds "
                    + state[variable().firstCell() + index()] + ", " + table.describe(access());
        }
    }

    private static String name(Variable variable, int index) {
        return variable.name() + (variable.length() == 1 ? "" : "[" + index + "]");
    }
}
