package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** A cursor over the words of one line. */
final class Words {
    private final Source source;
    private final Source.Line line;
    private int at;

    Words(Source source, Source.Line line) {
        this.source = source;
        this.line = line;
    }

    int line() {
        return line.number();
    }

    /** A word ahead, or the empty string past the end. */
    String peek(int ahead) {
        return at + ahead < line.words().size() ? line.words().get(at + ahead) : "";
    }

    String next() {
        if (peek(0).isEmpty()) {
            throw error("the line ends too soon");
        }
        return line.words().get(at++);
    }

    boolean take(String word) {
        boolean found = peek(0).equals(word);
        at += found ? 1 : 0;
        return found;
    }

    void expect(String word) {
        if (!take(word)) {
            throw error("expected '" + word + "'" + (peek(0).isEmpty() ? "" : " before '" + peek(0) + "'"));
        }
    }

    void expectEnd() {
        if (!peek(0).isEmpty()) {
            throw error("unexpected '" + peek(0) + "'");
        }
    }

    int number() {
        String word = next();
        if (!word.matches("\\d{1,5}") || Integer.parseInt(word) > Short.MAX_VALUE) {
            throw error("expected a number up to " + Short.MAX_VALUE + ", not '" + word + "'");
        }
        return Integer.parseInt(word);
    }

    /** The words of each argument in a list in parentheses, if one comes next. */
    List<List<String>> arguments() {
        List<List<String>> arguments = new ArrayList<>();
        if (!take("(") || take(")")) {
            return arguments;
        }
        arguments.add(new ArrayList<>());
        for (int depth = 0; depth > 0 || !take(")"); ) {
            String word = next();
            depth += word.equals("(") || word.equals("[") ? 1 : word.equals(")") || word.equals("]") ? -1 : 0;
            if (depth == 0 && word.equals(",")) {
                arguments.add(new ArrayList<>());
            } else {
                arguments.getLast().add(word);
            }
        }
        return arguments;
    }

    BadInputException error(String problem) {
        return source.error(line.number(), problem);
    }
}
