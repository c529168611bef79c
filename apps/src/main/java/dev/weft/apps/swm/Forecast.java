package dev.weft.apps.swm;

import dev.weft.BadInputException;
import java.util.function.Supplier;

/**
 * One run of the model.
 *
 * @param start gives the first state. Only rank or node 0 calls it.
 * @param firstStep that state's number
 * @param steps how many to take from there
 * @param every the observer gets the states whose numbers are multiples of this, or for 0 just the first and last
 */
public record Forecast(
        Problem problem, Supplier<State> start, long firstStep, long steps, long every, Observer observer) {
    public Forecast {
        if (steps < 0 || steps > 1e12 || every < 0) {
            throw new BadInputException("the steps must be 0 to 1e12, not " + (every < 0 ? every : steps));
        }
    }

    /** From the test case's initial state. */
    public static Forecast of(Problem problem, long steps) {
        return new Forecast(problem, () -> State.initial(problem), 0, steps, 0, Observer.NONE);
    }

    /** Onwards from a state. */
    public static Forecast from(State state, long steps) {
        return new Forecast(state.problem(), () -> state, state.step(), steps, 0, Observer.NONE);
    }

    public Forecast observedBy(Observer observer, long every) {
        return new Forecast(problem, start, firstStep, steps, every, observer);
    }

    public Forecast lasting(long steps) {
        return new Forecast(problem, start, firstStep, steps, every, observer);
    }

    /** The steps that are left of the test case's usual length. */
    public long stepsToUsualEnd() {
        return Math.max(0, (long) Math.ceil(problem.testCase().duration() / problem.dt() - 1e-9) - firstStep);
    }
}
