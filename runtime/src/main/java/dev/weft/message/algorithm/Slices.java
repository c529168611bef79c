package dev.weft.message.algorithm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Repeats a schedule over consecutive parts of the data. Every part uses the same scratch. */
final class Slices {
    private Slices() {}

    static List<Step> of(Shape shape, int slices, Function<Shape, List<Step>> schedule) {
        List<Step> steps = new ArrayList<>();
        for (int index = 0; index < slices; index++) {
            Range part = shape.part(shape.whole(), index, slices);
            Shape slice = new Shape(
                    shape.rank(),
                    shape.size(),
                    part.count(),
                    shape.root(),
                    shape.width(),
                    shape.commutative(),
                    shape.counts(),
                    shape.intoCounts(),
                    shape.hosts());
            for (Step step : schedule.apply(slice)) {
                steps.add(
                        switch (step) {
                            case Step.Exchange(int to, Range sent, int from, Range received, boolean leads) ->
                                new Step.Exchange(to, within(part, sent), from, within(part, received), leads);
                            case Step.Combine(Range from, Range into, boolean fromIsLeft) ->
                                new Step.Combine(within(part, from), within(part, into), fromIsLeft);
                            case Step.Copy(Range from, Range into) ->
                                new Step.Copy(within(part, from), within(part, into));
                        });
            }
        }
        return steps;
    }

    private static Range within(Range part, Range range) {
        return range.store() == Range.Store.DATA ? part.slice(range.from(), range.count()) : range;
    }
}
