package dev.weft.study.tune;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weft.common.OutputFile;
import dev.weft.common.Table;
import dev.weft.engine.Collective;
import dev.weft.message.algorithm.Profile;
import dev.weft.message.algorithm.Profile.Wish;
import dev.weft.study.bench.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A profile, and its times beside the defaults' at each size where it replaces one. */
public record Tuning(
        int version, Machine machine, @JsonIgnore Profile profile, List<String> rules, List<Row> results) {
    public static final int VERSION = 1;

    /** {@code ratio} is the profile's time over the default's. */
    public record Row(
            String collective,
            long bytes,
            String choice,
            double defaultMicroseconds,
            double microseconds,
            double ratio) {}

    static Tuning of(Machine machine, Profile profile, Map<Collective, List<Contest>> contests) {
        List<Row> rows = new ArrayList<>();
        contests.forEach((kind, bySize) -> bySize.forEach(contest -> {
            Wish choice = profile.wish(kind, contest.bytes());
            if (!choice.equals(Wish.DEFAULT)) {
                double byDefault = contest.byDefault().median() * 1e6;
                rows.add(new Row(
                        kind.toString(),
                        contest.bytes(),
                        choice.toString(),
                        byDefault,
                        byDefault * contest.ratio(choice),
                        contest.ratio(choice)));
            }
        }));
        return new Tuning(
                VERSION,
                machine,
                profile,
                profile.rules().stream().map(Profile.Rule::toString).toList(),
                rows);
    }

    public void writeProfile(Path file) {
        OutputFile.write(
                file,
                temporary -> Files.writeString(
                        temporary, "# Made by weft tune. Give it to a job with --profile.\n" + profile.text()));
    }

    @Override
    public String toString() {
        if (results.isEmpty()) {
            return machine + ".\nThe profile keeps the default at every size measured.\n";
        }
        Table table = new Table("collective", "bytes", "choice", "default us", "profile us", "ratio");
        results.forEach(row -> table.add(
                row.collective(),
                row.bytes(),
                row.choice(),
                row.defaultMicroseconds(),
                row.microseconds(),
                row.ratio()));
        return machine + ".\n\n" + table + "\nAt the other sizes measured, the profile keeps the default.\n";
    }
}
