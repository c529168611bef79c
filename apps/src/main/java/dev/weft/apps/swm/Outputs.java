package dev.weft.apps.swm;

import dev.weft.BadInputException;
import dev.weft.common.OutputFile;
import dev.weft.common.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run writes. Each is optional.
 *
 * @param netcdf gets a record for each observed state, and appears when the run has ended well
 * @param maps of the last state's first level, as PNG; a name with {@code %d} gets one for each observed step
 * @param restart is replaced by each observed state
 */
public record Outputs(
        @Nullable Path netcdf,
        Map<Path, Field> maps,
        @Nullable Path restart) {
    private static final String STEP = "%d";

    /** Takes each map as {@code FILE}, for the height, or as {@code FIELD=FILE}. */
    public static Outputs of(@Nullable Path netcdf, List<String> maps, @Nullable Path restart) {
        Map<Path, Field> fields = new LinkedHashMap<>();
        for (String map : maps) {
            boolean named = map.matches("\\p{Alpha}+=.+");
            Path file = Path.of(named ? map.substring(map.indexOf('=') + 1) : map);
            if (fields.put(file, named ? Field.named(map.substring(0, map.indexOf('='))) : Field.HEIGHT) != null) {
                throw new BadInputException("cannot write two things to " + file);
            }
        }
        return new Outputs(netcdf, fields, restart);
    }

    /** Refuses, before the work starts, files that could not be written after it. */
    public void check() {
        OutputFile.check(
                Stream.concat(Stream.of(netcdf, restart).filter(Objects::nonNull), maps.keySet().stream())
                        .toList(),
                List.of());
    }

    /** Runs a forecast through a model, such as {@link ShallowWater#run}, with these files and a progress bar. For rank or node 0. */
    public Result during(Forecast forecast, Function<Forecast, Result> model) {
        check();
        if (netcdf == null) {
            return run(forecast, model, null);
        }
        List<Result> result = new ArrayList<>();
        OutputFile.write(netcdf, temporary -> result.add(run(forecast, model, temporary)));
        return result.getFirst();
    }

    private Result run(Forecast forecast, Function<Forecast, Result> model, @Nullable Path history) {
        try (Recorder recorder = new Recorder(this, forecast, history)) {
            return model.apply(forecast.observedBy(recorder, forecast.every()));
        } catch (IOException cause) {
            throw new UncheckedIOException("cannot write " + netcdf + ": " + cause.getMessage(), cause);
        }
    }

    private static final class Recorder implements Observer, AutoCloseable {
        private final Outputs outputs;
        private final Forecast forecast;
        private final @Nullable Path historyFile;
        private final Progress progress;
        private @Nullable History history;

        Recorder(Outputs outputs, Forecast forecast, @Nullable Path historyFile) {
            this.outputs = outputs;
            this.forecast = forecast;
            this.historyFile = historyFile;
            progress = new Progress("steps", forecast.steps());
        }

        @Override
        public void progress(long steps) {
            progress.reach(steps);
        }

        @Override
        public void observe(State state) {
            boolean last = state.step() == forecast.firstStep() + forecast.steps();
            // A run that fails at once must not cost the user an earlier run's file.
            if (outputs.restart != null && (last || state.step() > forecast.firstStep())) {
                RestartFile.write(outputs.restart, state);
            }
            outputs.maps.forEach((file, field) -> {
                String name = String.valueOf(file.getFileName());
                if (last || name.contains(STEP)) {
                    state.fields(0)
                            .map(field)
                            .write(file.resolveSibling(
                                    name.replace(STEP, String.format(Locale.ROOT, "%06d", state.step()))));
                }
            });
            if (historyFile != null) {
                try {
                    history = history == null ? new History(historyFile, state) : history;
                    history.append(state);
                } catch (IOException cause) {
                    throw new UncheckedIOException("cannot write " + outputs.netcdf + ": " + cause.getMessage(), cause);
                }
            }
        }

        @Override
        public void close() throws IOException {
            progress.close();
            if (history != null) {
                history.close();
            }
        }
    }
}
