package dev.weft.launch;

import static java.util.Objects.requireNonNull;

import dev.weft.BadInputException;
import dev.weft.job.ProcessNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/** The main class of a rank: it runs the program's own, so that a failure anywhere in that ends the job. */
public final class RankMain {
    private RankMain() {}

    /** The program's class, then its arguments. */
    public static void main(String[] words) {
        run(RankMain.class.getClassLoader(), words[0], Arrays.copyOfRange(words, 1, words.length));
    }

    /** Makes this process a rank of the job that {@code mpiexec} or {@code srun} has started. */
    public static void become(Program program) {
        URL[] urls = program.classPath().stream().map(RankMain::url).toArray(URL[]::new);
        ClassLoader loader = new URLClassLoader(urls, RankMain.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        run(loader, program.mainClass(), program.arguments().toArray(String[]::new));
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static void run(ClassLoader loader, String className, String[] arguments) {
        ProcessNode node = ProcessNode.get();
        LineBuffer.install(node);
        try {
            invokeMain(Class.forName(className, true, loader), arguments);
        } catch (ClassNotFoundException missing) {
            node.fail(new BadInputException(
                    "there is no class " + className + ". Give a .java file, a jar, or a class with -cp."));
        } catch (InvocationTargetException thrown) {
            node.fail(requireNonNull(thrown.getCause()));
        } catch (ReflectiveOperationException | RuntimeException | Error failure) {
            node.fail(failure);
        }
    }

    /** As the java command does, it takes a main method with or without arguments, static or not. */
    private static void invokeMain(Class<?> type, String[] arguments) throws ReflectiveOperationException {
        Method main = Stream.concat(Arrays.stream(type.getDeclaredMethods()), Arrays.stream(type.getMethods()))
                .filter(method -> method.getName().equals("main"))
                .filter(method -> method.getParameterCount() == 0
                        || Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class}))
                .max(Comparator.comparingInt(Method::getParameterCount))
                .orElseThrow(() -> new BadInputException("the class " + type.getName() + " has no main method"));
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }
}
