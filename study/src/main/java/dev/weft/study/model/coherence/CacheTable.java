package dev.weft.study.model.coherence;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A coherence protocol: for an access, the requester's state and the strongest of the others', the next states and the transfer. */
public final class CacheTable {
    public static final List<String> BUILT_IN = List.of("A", "B");

    /** The states of a line, from the weakest. A state is its index here. */
    private static final String STATES = "ISEM";

    private static final int INVALID = 0;
    private static final int SHARED = 1;
    private static final int EXCLUSIVE = 2;
    private static final int MODIFIED = 3;

    record Rule(int own, int other, Transfer transfer, int line) {}

    private final String name;
    private final @Nullable Rule[] rules = new Rule[2 * 4 * 4];

    private CacheTable(Source source) {
        name = source.name();
        for (Source.Line line : source.lines()) {
            String row = String.join(" ", line.words()).toUpperCase(Locale.ROOT);
            if (!row.matches("(LOAD|STORE)( [MESI]{1,4}){2}( [MESI=]){2} (INTERNAL|CACHE|MEMORY)")) {
                throw source.error(
                        line.number(),
                        "a row is load or store, two sets of states such as ES, two next states or =, and internal, cache or memory");
            }
            add(row.split(" "), line.number());
        }
    }

    /** A built-in table or a file. */
    public static CacheTable find(String name) {
        return new CacheTable(Source.find(name, BUILT_IN, ".table"));
    }

    public static CacheTable parse(String name, String text) {
        return new CacheTable(Source.of(name, text));
    }

    private void add(String[] row, int line) {
        for (int own : row[1].chars().map(STATES::indexOf).toArray()) {
            for (int other : row[2].chars().map(STATES::indexOf).toArray()) {
                int index = index(row[0].equals("STORE"), own, other);
                if (rules[index] == null) {
                    rules[index] = new Rule(
                            row[3].equals("=") ? own : STATES.indexOf(row[3]),
                            row[4].equals("=") ? other : STATES.indexOf(row[4]),
                            Transfer.valueOf(row[5]),
                            line);
                }
            }
        }
    }

    private static int index(boolean stores, int own, int other) {
        return (stores ? 16 : 0) + 4 * own + other;
    }

    public String name() {
        return name;
    }

    /** One processor's access to a line, whose state in each cache is in an array from {@code first} on. */
    record Access(short[] states, int first, int caches, int id, boolean stores) {
        int own() {
            return states[first + id];
        }

        int other() {
            int strongest = INVALID;
            for (int cache = 0; cache < caches; cache++) {
                strongest = cache == id ? strongest : Math.max(strongest, states[first + cache]);
            }
            return strongest;
        }

        String verb() {
            return stores ? "store" : "load";
        }
    }

    @Nullable
    Rule rule(Access access) {
        return rules[index(access.stores, access.own(), access.other())];
    }

    /** Changes the line's states as the table says, or throws a {@link Violation}. */
    void apply(Access access) {
        Rule rule = rule(access);
        if (rule == null) {
            throw new Violation(
                    "the cache table has no row for a " + access.verb() + " from " + pair(access.own(), access.other()),
                    List.of());
        }
        String flaw = flaw(rule, access.stores, access.own(), access.other());
        if (flaw != null) {
            throw new Violation("line " + rule.line + " of the cache table breaks coherence: " + flaw, List.of());
        }
        for (int cache = 0; cache < access.caches; cache++) {
            access.states[access.first + cache] =
                    (short) (cache == access.id ? rule.own : Math.min(access.states[access.first + cache], rule.other));
        }
    }

    /** Tries every order of loads and stores on one line, which reaches the rows that a given primitive may not. */
    void verify(int caches) {
        Map<String, List<String>> traces = new HashMap<>(Map.of(Arrays.toString(new short[caches]), List.of()));
        for (Deque<short[]> open = new ArrayDeque<>(List.of(new short[caches])); !open.isEmpty(); ) {
            short[] states = open.remove();
            for (int choice = 0; choice < 2 * caches; choice++) {
                Access access = new Access(states.clone(), 0, caches, choice / 2, choice % 2 == 1);
                List<String> trace = new ArrayList<>(requireNonNull(traces.get(Arrays.toString(states))));
                trace.add("processor " + access.id + ": " + access.verb() + ", " + describe(access));
                try {
                    apply(access);
                } catch (Violation found) {
                    throw new Violation("protocol " + name + ": " + found.getMessage(), trace);
                }
                if (traces.putIfAbsent(Arrays.toString(access.states), trace) == null) {
                    open.add(access.states);
                }
            }
        }
    }

    String describe(Access access) {
        Rule rule = rule(access);
        return "caches " + pair(access.own(), access.other())
                + (rule == null ? "" : " to " + pair(rule.own, rule.other) + ", " + rule.transfer);
    }

    private static String pair(int own, int other) {
        return "(" + STATES.charAt(own) + ", " + STATES.charAt(other) + ")";
    }

    /** What is wrong with taking a rule from these states, judged by MESI's own laws, or null. */
    private static @Nullable String flaw(Rule rule, boolean stores, int own, int other) {
        if (Math.max(rule.own, rule.other) >= EXCLUSIVE && Math.min(rule.own, rule.other) != INVALID) {
            return "one cache owns the line while another keeps a copy";
        }
        if (stores ? rule.own != MODIFIED : rule.own == INVALID) {
            return stores ? "a store leaves the line unmodified" : "a load leaves the line invalid";
        }
        if (rule.other > other) {
            return "a cache gains rights by another's access";
        }
        if (own == MODIFIED && rule.own != MODIFIED && rule.transfer == Transfer.INTERNAL) {
            return "a modified line is lost";
        }
        if (rule.transfer == Transfer.INTERNAL
                && (own == INVALID || rule.other != other || (own == SHARED && rule.own != SHARED))) {
            return "an internal access needs data or rights from outside its cache";
        }
        return null;
    }
}
