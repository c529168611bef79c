package dev.weft.team;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LocalVariable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a lambda's place and its variables' names from its class file, for error messages. */
final class LambdaSource {
    private LambdaSource() {}

    /** Such as "the lambda at Heat.java:14 captures 'sums' (double[])". */
    static String describeCapture(LambdaForm form, int index, Object value) {
        // Captured values are the first parameters of the lambda's method.
        String name = only(codeOf(form), LocalVariable.class)
                .sorted(Comparator.comparingInt(LocalVariable::slot))
                .skip(index)
                .findFirst()
                .map(variable -> "'" + variable.name().stringValue() + "', ")
                .orElse("");
        return describe(form) + " captures " + name + "a " + value.getClass().getTypeName();
    }

    static String describe(LambdaForm form) {
        String file = parse(form.capturingClass)
                .flatMap(model -> model.findAttribute(Attributes.sourceFile()))
                .map(source -> source.sourceFile().stringValue())
                .orElse(form.capturingClass.getName());
        return "the lambda at "
                + only(codeOf(form), LineNumber.class)
                        .findFirst()
                        .map(line -> file + ":" + line.line())
                        .orElse(form.firstUse);
    }

    private static List<CodeElement> codeOf(LambdaForm form) {
        return parse(form.capturingClass).stream()
                .flatMap(model -> model.methods().stream())
                .filter(method -> method.methodName().equalsString(form.sample.getImplMethodName()))
                .flatMap(method -> codeOf(method).stream())
                .toList();
    }

    static List<CodeElement> codeOf(MethodModel method) {
        return method.code().map(code -> code.elementList()).orElse(List.of());
    }

    private static <T> Stream<T> only(List<CodeElement> code, Class<T> type) {
        return code.stream().filter(type::isInstance).map(type::cast);
    }

    static Optional<ClassModel> parse(Class<?> type) {
        try (InputStream bytes = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return bytes == null ? Optional.empty() : Optional.of(ClassFile.of().parse(bytes.readAllBytes()));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
