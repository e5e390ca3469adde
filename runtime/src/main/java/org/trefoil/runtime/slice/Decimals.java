package org.trefoil.runtime.slice;

/** Reads the types that {@link Layout#type} gives. */
final class Decimals {
    private static final String START = "decimal(";

    private Decimals() {}

    static boolean isDecimal(String type) {
        return type.startsWith(START);
    }

    /** 0 for any other type. */
    static int scale(String type) {
        return isDecimal(type) ? Integer.parseInt(type.substring(type.indexOf(',') + 1, type.length() - 1)) : 0;
    }

    static int precision(String type) {
        return Integer.parseInt(type.substring(START.length(), type.indexOf(',')));
    }
}
