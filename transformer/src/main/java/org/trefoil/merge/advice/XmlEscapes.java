package org.trefoil.merge.advice;

/** Puts users' names into the declarations that are suggested. */
public final class XmlEscapes {
    private XmlEscapes() {}

    public static String attribute(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
