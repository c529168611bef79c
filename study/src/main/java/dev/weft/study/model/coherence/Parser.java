package dev.weft.study.model.coherence;

import dev.weft.BadInputException;
import dev.weft.study.model.coherence.Code.Kind;
import dev.weft.study.model.coherence.Primitive.Variable;
import dev.weft.study.model.coherence.Source.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compiles a primitive. A call is replaced by the body of its definition, with the arguments' words for the parameters. */
final class Parser {
    private static final int MOST_CODE = 10_000;
    private static final int MOST_CELLS = 1024;
    private static final int MOST_REGISTERS = 32;
    private static final int MOST_NESTING = 40;
    private static final int MOST_WORDS = 200;
    private static final Set<String> RESERVED = Set.of(
            "p", "q", "n", "def", "end", "if", "else", "while", "wait", "load", "store", "swap", "add", "enter",
            "leave", "assert", "and", "or", "with");
    private static final List<List<String>> PRECEDENCE = List.of(
            List.of("or"),
            List.of("and"),
            Code.OPERATORS.subList(0, 6),
            Code.OPERATORS.subList(6, 8),
            Code.OPERATORS.subList(8, 11));

    private record Definition(List<String> parameters, List<Line> body) {}

    private final Source source;
    private final List<Variable> variables = new ArrayList<>();
    private final List<Integer> memory = new ArrayList<>();
    private final Map<String, Definition> definitions = new HashMap<>();
    private final List<String> registers = new ArrayList<>();
    private final List<Code> code = new ArrayList<>();
    private int cacheLines;
    private int nesting;
    private int statements;

    Parser(Source source) {
        this.source = source;
    }

    Primitive parse() {
        for (Iterator<Line> lines = source.lines().iterator(); lines.hasNext(); ) {
            Words words = new Words(source, lines.next());
            if (words.take("def")) {
                define(words, lines);
            } else {
                declare(words);
            }
        }
        if (definitions.containsKey("barrier")
                == (definitions.containsKey("send") && definitions.containsKey("receive"))) {
            throw new BadInputException(source.name() + " must define either send and receive, or barrier");
        }
        driver();
        for (Code each : code) {
            if (each.kind() == Kind.GET
                    && code.stream()
                            .noneMatch(other -> other.kind() == Kind.SET && other.operand() == each.operand())) {
                throw source.error(each.line(), "'" + registers.get(each.operand()) + "' is never set");
            }
        }
        return new Primitive(
                source.name(),
                variables,
                memory.stream().mapToInt(Integer::intValue).toArray(),
                code,
                registers.size());
    }

    /** A barrier repeats. In a ping-pong, processor 0 starts with a send and processor 1 with a receive. */
    private void driver() {
        Words nowhere = new Words(source, new Line(0, List.of()));
        if (definitions.containsKey("barrier")) {
            emit(Kind.ARRIVE, 0, nowhere);
            expand("barrier", List.of(), nowhere);
            emit(Kind.DEPART, 0, nowhere);
            emit(Kind.JUMP, 0, nowhere);
            return;
        }
        emit(Kind.NEXT, 0, nowhere);
        int toReceive = emit(Kind.JUMP_IF_FALSE, 0, nowhere);
        int send = emit(Kind.BEGIN_SEND, 0, nowhere);
        expand("send", List.of(), nowhere);
        land(toReceive);
        expand("receive", List.of(), nowhere);
        emit(Kind.END_RECEIVE, 0, nowhere);
        emit(Kind.JUMP, send, nowhere);
    }

    private void declare(Words words) {
        String group = words.next();
        if (RESERVED.contains(group)) {
            throw words.error("'" + group + "' stands outside any def");
        }
        String name = newName(words);
        int length = 1;
        if (words.take("[")) {
            length = words.number();
            words.expect("]");
        }
        if (length == 0 || memory.size() + length > MOST_CELLS) {
            throw words.error("a variable needs an element, and all together may have " + MOST_CELLS);
        }
        int firstLine = cacheLines;
        if (words.take("with")) {
            Variable host = variables.get(variable(words));
            if (host.length() != length) {
                throw words.error(name + " must be as long as " + host.name() + " to share its lines");
            }
            firstLine = host.firstLine();
        } else {
            cacheLines += length;
        }
        variables.add(new Variable(name, group, length, memory.size(), firstLine));
        boolean filled = words.take("=");
        for (int index = 0; index < length; index++) {
            memory.add(filled ? words.number() : 0);
            words.take(",");
        }
        words.expectEnd();
    }

    private void define(Words words, Iterator<Line> lines) {
        String name = newName(words);
        List<String> parameters = words.arguments().stream()
                .map(parameter -> String.join(" ", parameter))
                .toList();
        words.expectEnd();
        List<Line> body = new ArrayList<>();
        for (int open = 1; open > 0; ) {
            if (!lines.hasNext()) {
                throw words.error("def " + name + " has no end");
            }
            body.add(lines.next());
            String first = body.getLast().words().getFirst();
            open += first.equals("if") || first.equals("while") ? 1 : first.equals("end") ? -1 : 0;
        }
        definitions.put(name, new Definition(parameters, body));
    }

    private String newName(Words words) {
        String name = words.next();
        if (!name.matches("[A-Za-z_]\\w*")
                || RESERVED.contains(name)
                || indexOf(name) >= 0
                || definitions.containsKey(name)) {
            throw words.error("'" + name + "' is taken, or is no name"
                    + (indexOf(name) >= 0 ? "; use load and store on a shared variable" : ""));
        }
        return name;
    }

    private void expand(String name, List<List<String>> arguments, Words call) {
        Definition definition = definitions.get(name);
        if (definition == null || definition.parameters.size() != arguments.size()) {
            throw call.error("there is no def " + name + " with " + arguments.size() + " parameters");
        }
        List<Line> body = new ArrayList<>();
        for (Line line : definition.body) {
            List<String> words = new ArrayList<>();
            for (String word : line.words()) {
                int index = definition.parameters.indexOf(word);
                List<String> replacement = index < 0 ? List.of(word) : arguments.get(index);
                boolean isExpression = replacement.size() > 1 && indexOf(replacement.getFirst()) < 0;
                words.addAll(
                        isExpression
                                ? Stream.of(List.of("("), replacement, List.of(")"))
                                        .flatMap(List::stream)
                                        .toList()
                                : replacement);
            }
            if (words.size() > MOST_WORDS) {
                throw source.error(line.number(), "a line may have " + MOST_WORDS + " words");
            }
            body.add(new Line(line.number(), words));
        }
        block(body.iterator(), false, call);
    }

    /** Compiles up to an end, or to an else, in which case it returns true. */
    private boolean block(Iterator<Line> lines, boolean mayHaveElse, Words opening) {
        if (++nesting > MOST_NESTING) {
            throw opening.error("blocks and calls may nest " + MOST_NESTING + " deep, and no def may call itself");
        }
        while (lines.hasNext()) {
            Words words = new Words(source, lines.next());
            if (++statements > MOST_CODE || code.size() > MOST_CODE) {
                throw words.error("with its calls written out, a primitive may have " + MOST_CODE + " instructions");
            }
            boolean isElse = mayHaveElse && words.take("else");
            if (isElse || words.take("end")) {
                words.expectEnd();
                nesting--;
                return isElse;
            }
            statement(words, lines);
            words.expectEnd();
        }
        throw opening.error("this has no end");
    }

    private void statement(Words words, Iterator<Line> lines) {
        int start = code.size();
        if (words.take("if")) {
            expression(words, 0);
            int skip = emit(Kind.JUMP_IF_FALSE, 0, words);
            if (block(lines, true, words)) {
                int overElse = emit(Kind.JUMP, 0, words);
                land(skip);
                block(lines, false, words);
                skip = overElse;
            }
            land(skip);
        } else if (words.take("while")) {
            expression(words, 0);
            int exit = emit(Kind.JUMP_IF_FALSE, 0, words);
            block(lines, false, words);
            emit(Kind.JUMP, start, words);
            land(exit);
        } else if (words.take("wait")) {
            emit(Kind.WAIT, 0, words);
        } else if (words.take("store")) {
            write(Kind.STORE, words, 0);
        } else if (words.take("enter")) {
            emit(Kind.ENTER, element(words), words);
        } else if (words.take("leave")) {
            emit(Kind.LEAVE, element(words), words);
        } else if (words.take("assert")) {
            expression(words, 0);
            emit(Kind.ASSERT, 0, words);
        } else if (words.peek(1).equals("=")) {
            int register = register(words);
            words.expect("=");
            expression(words, 0);
            emit(Kind.SET, register, words);
        } else if (RESERVED.contains(words.peek(0))) {
            expression(words, 0);
            emit(Kind.DROP, 0, words);
        } else {
            expand(words.next(), words.arguments(), words);
        }
    }

    private void expression(Words words, int level) {
        if (level == PRECEDENCE.size()) {
            operand(words);
            return;
        }
        expression(words, level + 1);
        while (PRECEDENCE.get(level).contains(words.peek(0))) {
            String operator = words.next();
            if (level < 2) {
                int decided = emit(level == 0 ? Kind.OR : Kind.AND, 0, words);
                expression(words, level + 1);
                land(decided);
            } else {
                expression(words, level + 1);
                emit(Kind.CALCULATE, Code.OPERATORS.indexOf(operator), words);
            }
        }
    }

    private void operand(Words words) {
        if (words.take("(")) {
            expression(words, 0);
            words.expect(")");
        } else if (words.take("-")) {
            emit(Kind.PUSH, 0, words);
            operand(words);
            emit(Kind.CALCULATE, Code.OPERATORS.indexOf("-"), words);
        } else if (words.take("load")) {
            emit(Kind.LOAD, element(words), words);
        } else if (words.take("swap")) {
            write(Kind.SWAP, words, PRECEDENCE.size());
        } else if (words.take("add")) {
            write(Kind.ADD, words, PRECEDENCE.size());
        } else if (words.take("p")) {
            emit(Kind.SELF, 0, words);
        } else if (words.take("q")) {
            emit(Kind.NEXT, 0, words);
        } else if (words.take("n")) {
            emit(Kind.PROCESSORS, 0, words);
        } else if (words.peek(0).matches("\\d+")) {
            emit(Kind.PUSH, words.number(), words);
        } else {
            emit(Kind.GET, register(words), words);
        }
    }

    private void write(Kind kind, Words words, int level) {
        int variable = element(words);
        words.expect(",");
        expression(words, level);
        emit(kind, variable, words);
    }

    /** Compiles an element's index, and returns its variable. */
    private int element(Words words) {
        int variable = variable(words);
        if (variables.get(variable).length() == 1 && !words.peek(0).equals("[")) {
            emit(Kind.PUSH, 0, words);
        } else {
            words.expect("[");
            expression(words, 0);
            words.expect("]");
        }
        return variable;
    }

    private int variable(Words words) {
        String name = words.next();
        if (indexOf(name) < 0) {
            throw words.error("'" + name + "' is no shared variable");
        }
        return indexOf(name);
    }

    private int indexOf(String name) {
        return variables.stream().map(Variable::name).toList().indexOf(name);
    }

    private int register(Words words) {
        String name = newName(words);
        if (!registers.contains(name)) {
            registers.add(name);
        }
        if (registers.size() > MOST_REGISTERS) {
            throw words.error("a primitive may have " + MOST_REGISTERS + " registers");
        }
        return registers.indexOf(name);
    }

    private int emit(Kind kind, int operand, Words words) {
        code.add(new Code(kind, operand, words.line()));
        return code.size() - 1;
    }

    /** Aims an earlier jump at the next instruction. */
    private void land(int jump) {
        code.set(
                jump,
                new Code(code.get(jump).kind(), code.size(), code.get(jump).line()));
    }
}
