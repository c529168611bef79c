package dev.weft.team;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the static fields on which a lambda could go wrong, in its own code and in the methods that it calls from the
 * same jar or folder: those that are not final, and final arrays if that code stores into any array of their type.
 */
final class StaticScan {
    private static final Set<String> STORING_METHODS = Set.of("fill", "setAll", "sort", "arraycopy");

    private final Class<?> origin;
    private final Map<Class<?>, Optional<ClassModel>> models = new HashMap<>();
    private final Set<String> visited = new HashSet<>();
    private final Set<Field> used = new LinkedHashSet<>();
    private final Set<TypeKind> storedKinds = new HashSet<>();

    private StaticScan(Class<?> origin) {
        this.origin = origin;
    }

    static List<Field> of(LambdaForm form) {
        if (form.capturingClass.getProtectionDomain() == StaticScan.class.getProtectionDomain()) {
            return List.of();
        }
        StaticScan scan = new StaticScan(form.capturingClass);
        scan.visit(form.sample.getImplClass(), form.sample.getImplMethodName(), form.sample.getImplMethodSignature());
        return scan.used.stream()
                .filter(field -> scan.couldChange(field) && field.trySetAccessible())
                .toList();
    }

    private boolean couldChange(Field field) {
        if (!Modifier.isFinal(field.getModifiers())) {
            return true;
        }
        for (Class<?> element = field.getType().getComponentType();
                element != null;
                element = element.getComponentType()) {
            // The virtual machine stores booleans as bytes.
            if (!field.isSynthetic()
                    && storedKinds.contains(TypeKind.from(element == boolean.class ? byte.class : element))) {
                return true;
            }
        }
        return false;
    }

    private void visit(String owner, String name, String descriptor) {
        if (!visited.add(owner + "." + name + descriptor)) {
            return;
        }
        for (Class<?> type = usersClass(owner); type != null && isUsers(type); type = type.getSuperclass()) {
            List<CodeElement> code = models.computeIfAbsent(type, LambdaSource::parse).stream()
                    .flatMap(model -> model.methods().stream())
                    .filter(method -> method.methodName().equalsString(name)
                            && method.methodType().equalsString(descriptor))
                    .flatMap(method -> LambdaSource.codeOf(method).stream())
                    .toList();
            code.forEach(this::visit);
            if (!code.isEmpty()) {
                return;
            }
        }
    }

    private void visit(CodeElement element) {
        if (element instanceof FieldInstruction access
                && (access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC)) {
            use(access.owner().asInternalName(), access.name().stringValue());
        } else if (element instanceof ArrayStoreInstruction store) {
            storedKinds.add(store.typeKind());
        } else if (element instanceof InvokeInstruction call) {
            if (STORING_METHODS.contains(call.name().stringValue())) {
                storedKinds.addAll(List.of(TypeKind.values()));
            }
            visit(
                    call.owner().asInternalName(),
                    call.name().stringValue(),
                    call.type().stringValue());
        } else if (element instanceof InvokeDynamicInstruction lambda) {
            for (Object argument : lambda.bootstrapArgs()) {
                if (argument instanceof DirectMethodHandleDesc target) {
                    String owner = target.owner().descriptorString();
                    visit(owner.substring(1, owner.length() - 1), target.methodName(), target.lookupDescriptor());
                }
            }
        }
    }

    private void use(String owner, String name) {
        for (Class<?> type = usersClass(owner); type != null && isUsers(type); type = type.getSuperclass()) {
            Arrays.stream(type.getDeclaredFields())
                    .filter(field -> field.getName().equals(name))
                    .forEach(used::add);
        }
    }

    private @Nullable Class<?> usersClass(String internalName) {
        if (internalName.startsWith("java/") || internalName.startsWith("jdk/") || internalName.startsWith("[")) {
            return null;
        }
        try {
            return Class.forName(internalName.replace('/', '.'), false, origin.getClassLoader());
        } catch (ClassNotFoundException | LinkageError neverCalled) {
            return null;
        }
    }

    private boolean isUsers(Class<?> type) {
        return type.getProtectionDomain() == origin.getProtectionDomain();
    }
}
