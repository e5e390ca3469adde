package org.trefoil.runtime;

/** The file name of the runtime's jar in a project. Each build has its own, so graphs of several can share a folder. */
public final class JarName {
    private static final String PREFIX = "trefoil-runtime-";
    private static final int DIGITS = 16;

    private JarName() {}

    public static String of(String digest) {
        return PREFIX + digest.substring(0, DIGITS) + ".jar";
    }

    public static boolean matches(String name) {
        return name.startsWith(PREFIX) && name.matches(PREFIX + "[0-9a-f]{" + DIGITS + "}[.]jar");
    }
}
