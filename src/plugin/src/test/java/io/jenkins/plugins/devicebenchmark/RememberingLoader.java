package io.jenkins.plugins.devicebenchmark;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The system class loader of the tests. Their class path has nearly 400 jars, and Jenkins looks in it again and again for views,
 * help files and Groovy classes that are not there. This loader looks for each name once.
 */
public final class RememberingLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final Map<String, Optional<URL>> resources = new ConcurrentHashMap<>();
    private final Set<String> missingClasses = ConcurrentHashMap.newKeySet();

    /** @param standard the loader whose class path it takes over */
    public RememberingLoader(ClassLoader standard) throws MalformedURLException {
        super(new URL[0], standard.getParent());
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            addURL(new File(entry).toURI().toURL());
        }
    }

    @Override
    public URL getResource(String name) {
        Optional<URL> known = resources.get(name);
        if (known == null) {
            known = Optional.ofNullable(super.getResource(name));
            resources.put(name, known);
        }
        return known.orElse(null);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (missingClasses.contains(name)) {
            throw new ClassNotFoundException(name);
        }
        try {
            return super.findClass(name);
        } catch (ClassNotFoundException missing) {
            missingClasses.add(name);
            throw missing;
        }
    }
}
