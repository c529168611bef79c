package dev.weft.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.trace.UserCode;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What all instances of one lambda expression share, and how it is written for another node. */
final class LambdaForm {
    private static final ClassValue<Method> WRITE_REPLACE = declared("writeReplace");
    private static final ClassValue<Method> DESERIALIZE = declared("$deserializeLambda$", SerializedLambda.class);

    final Class<?> capturingClass;
    final SerializedLambda sample;
    final byte[] encoded;
    /** The line that first sent it off, for a method reference, which has no line of its own. */
    final String firstUse;

    private volatile @Nullable List<Field> statics;

    private LambdaForm(Class<?> capturingClass, SerializedLambda sample, byte[] encoded, String firstUse) {
        this.firstUse = firstUse;
        this.capturingClass = capturingClass;
        this.sample = sample;
        this.encoded = encoded;
    }

    private static ClassValue<Method> declared(String name, Class<?>... parameters) {
        return new ClassValue<>() {
            @Override
            protected Method computeValue(Class<?> type) {
                Method method = Unchecked.get(() -> type.getDeclaredMethod(name, parameters));
                method.setAccessible(true);
                return method;
            }
        };
    }

    static boolean isTravellingLambda(Object value) {
        return value instanceof Serializable && value.getClass().isHidden();
    }

    static SerializedLambda open(Object lambda) {
        return (SerializedLambda)
                Unchecked.get(() -> WRITE_REPLACE.get(lambda.getClass()).invoke(lambda));
    }

    static LambdaForm of(Object lambda) {
        SerializedLambda parts = open(lambda);
        String text = String.join(
                "\n",
                parts.getCapturingClass(),
                parts.getFunctionalInterfaceClass(),
                parts.getFunctionalInterfaceMethodName(),
                parts.getFunctionalInterfaceMethodSignature(),
                String.valueOf(parts.getImplMethodKind()),
                parts.getImplClass(),
                parts.getImplMethodName(),
                parts.getImplMethodSignature(),
                parts.getInstantiatedMethodType(),
                Objects.requireNonNullElse(UserCode.here(), parts.getCapturingClass()));
        return decode(text.getBytes(UTF_8), lambda.getClass().getClassLoader());
    }

    static LambdaForm decode(byte[] encoded, ClassLoader loader) {
        String[] parts = new String(encoded, UTF_8).split("\n");
        Class<?> capturing = Unchecked.get(() -> Class.forName(parts[0].replace('/', '.'), false, loader));
        SerializedLambda sample = new SerializedLambda(
                capturing,
                parts[1],
                parts[2],
                parts[3],
                Integer.parseInt(parts[4]),
                parts[5],
                parts[6],
                parts[7],
                parts[8],
                new Object[0]);
        return new LambdaForm(capturing, sample, encoded, parts[9]);
    }

    /** The static fields whose values the lambda relies on, or could change. */
    List<Field> statics() {
        List<Field> found = statics;
        if (found == null) {
            found = StaticScan.of(this);
            statics = found;
        }
        return found;
    }

    Object instantiate(@Nullable Object[] captured) {
        SerializedLambda whole = new SerializedLambda(
                capturingClass,
                sample.getFunctionalInterfaceClass(),
                sample.getFunctionalInterfaceMethodName(),
                sample.getFunctionalInterfaceMethodSignature(),
                sample.getImplMethodKind(),
                sample.getImplClass(),
                sample.getImplMethodName(),
                sample.getImplMethodSignature(),
                sample.getInstantiatedMethodType(),
                captured);
        return Unchecked.get(() -> DESERIALIZE.get(capturingClass).invoke(null, whole));
    }
}
