package dev.weft.message.algorithm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.Collective;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Choices of algorithm by collective and size, stored as Java properties.
 *
 * <pre>
 * version=1
 * measured.engine=local
 * measured.ranks=8
 * measured.ranksOnHost=8
 * measured.cores=8
 * # from 0 bytes, from 65536 bytes, and from 4 MiB as if there were no profile
 * allreduce.0=exchsum
 * allreduce.65536=ringsum 0,2:overlap
 * allreduce.4194304=default
 * </pre>
 */
public final class Profile {
    public static final int VERSION = 1;
    public static final Profile NONE = new Profile(null, List.of());

    private static final int LARGEST_FILE_BYTES = 1 << 20;
    private static final String MEASURED = "measured.";

    /** What a rule asks for: one of Weft's algorithms, the MPI library's own collective, or neither. */
    public record Wish(@Nullable Choice choice, boolean library) {
        public static final Wish DEFAULT = new Wish(null, false);
        public static final Wish LIBRARY = new Wish(null, true);

        /** Reads what {@link #toString} writes. */
        public static Wish parse(String text) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "default" -> DEFAULT;
                case "library" -> LIBRARY;
                default -> new Wish(Choice.parse(text), false);
            };
        }

        @Override
        public String toString() {
            return choice != null ? choice.toString() : library ? "library" : "default";
        }
    }

    /** A collective's wish from so many bytes up to the next rule's. */
    public record Rule(Collective kind, long fromBytes, Wish wish) {
        public Rule {
            Choice choice = wish.choice();
            if (choice != null && !choice.algorithm().serves(kind)) {
                throw new IllegalArgumentException(
                        kind + "." + fromBytes + " needs one of " + Algorithm.of(kind) + ", not " + choice.algorithm());
            }
            if (fromBytes != 0 && !isChosenBySize(kind)) {
                throw new IllegalArgumentException(
                        kind + " has one choice for all sizes: write " + kind + ".0, not " + kind + "." + fromBytes);
            }
        }

        @Override
        public String toString() {
            return kind + "." + fromBytes + "=" + wish;
        }
    }

    private final @Nullable MachineShape measuredOn;
    /** By collective and then by size. Arrays, as every call of a collective looks here. */
    private final Rule[][] rules;

    public Profile(@Nullable MachineShape measuredOn, List<Rule> rules) {
        this.measuredOn = measuredOn;
        this.rules = new Rule[Collective.values().length][];
        for (Collective kind : Collective.values()) {
            TreeMap<Long, Rule> bySize = new TreeMap<>();
            for (Rule rule : rules) {
                if (rule.kind() == kind && bySize.put(rule.fromBytes(), rule) != null) {
                    throw new IllegalArgumentException(kind + "." + rule.fromBytes() + " is given twice");
                }
            }
            this.rules[kind.ordinal()] = bySize.values().toArray(new Rule[0]);
        }
    }

    /** Ranks can agree on a choice by size only where they all know the size. */
    public static boolean isChosenBySize(Collective kind) {
        return kind.hasEvenBlocks() && kind != Collective.BARRIER;
    }

    /** Throws {@link IllegalArgumentException}, naming the file and the cause, if it cannot be used. */
    public static Profile read(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(LARGEST_FILE_BYTES + 1);
            if (bytes.length > LARGEST_FILE_BYTES) {
                throw new IllegalArgumentException("it is over 1 MiB");
            }
            Properties properties = new Properties();
            properties.load(Reader.of(new String(bytes, UTF_8).replaceFirst("^\uFEFF", "")));
            Map<String, String> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (String key : properties.stringPropertyNames()) {
                if (entries.put(key, properties.getProperty(key).strip()) != null) {
                    throw new IllegalArgumentException(key + " is given twice");
                }
            }
            return parse(entries);
        } catch (IOException | IllegalArgumentException cause) {
            throw new IllegalArgumentException(
                    "cannot use the profile " + file + ": "
                            + (cause instanceof NoSuchFileException ? "there is no such file" : cause.getMessage()),
                    cause);
        }
    }

    private static Profile parse(Map<String, String> entries) {
        String version = Objects.requireNonNullElse(entries.remove("version"), "none");
        if (!version.equals(String.valueOf(VERSION))) {
            throw new IllegalArgumentException("its version is " + version + ", and this Weft reads " + VERSION);
        }
        String engine = entries.get(MEASURED + "engine");
        return new Profile(
                engine == null
                        ? null
                        : new MachineShape(
                                engine,
                                measured(entries, "ranks"),
                                measured(entries, "ranksOnHost"),
                                measured(entries, "cores")),
                entries.entrySet().stream()
                        .filter(entry ->
                                !entry.getKey().toLowerCase(Locale.ROOT).startsWith(MEASURED))
                        .map(entry -> rule(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private static int measured(Map<String, String> entries, String name) {
        String text = entries.getOrDefault(MEASURED + name, "");
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException(MEASURED + name + " needs a number, not '" + text + "'");
        }
        return Integer.parseInt(text);
    }

    private static Rule rule(String key, String value) {
        String[] parts = key.split("\\.", -1);
        Collective kind = Arrays.stream(Collective.values())
                .filter(each ->
                        parts.length == 2 && each.name().equalsIgnoreCase(parts[0]) && parts[1].matches("\\d{1,18}"))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + key + "' is not COLLECTIVE.BYTES, such as allreduce.4096"));
        return new Rule(kind, Long.parseLong(parts[1]), Wish.parse(value));
    }

    /** Null leaves the choice to the engine. */
    public @Nullable Choice choose(Collective kind, long bytes) {
        return wish(kind, bytes).choice();
    }

    public Wish wish(Collective kind, long bytes) {
        Rule[] bySize = rules[kind.ordinal()];
        for (int i = bySize.length - 1; i >= 0; i--) {
            if (bySize[i].fromBytes() <= bytes) {
                return bySize[i].wish();
            }
        }
        return Wish.DEFAULT;
    }

    public List<Rule> rules() {
        return Arrays.stream(rules).flatMap(Arrays::stream).toList();
    }

    /** A warning for the user, if this profile was measured on another shape of machine than the job's. */
    public Optional<String> mismatch(MachineShape job) {
        return measuredOn == null || measuredOn.equals(job)
                ? Optional.empty()
                : Optional.of("the profile was measured with " + measuredOn + ", but this job has " + job
                        + ". Its choices may be slow here; run weft tune again.");
    }

    /** What {@link #read} reads. */
    public String text() {
        StringBuilder text = new StringBuilder("version=" + VERSION + "\n");
        if (measuredOn != null) {
            text.append(MEASURED + "engine=" + measuredOn.engine() + "\n")
                    .append(MEASURED + "ranks=" + measuredOn.ranks() + "\n")
                    .append(MEASURED + "ranksOnHost=" + measuredOn.ranksOnHost() + "\n")
                    .append(MEASURED + "cores=" + measuredOn.cores() + "\n");
        }
        rules().forEach(rule -> text.append(rule).append('\n'));
        return text.toString();
    }
}
