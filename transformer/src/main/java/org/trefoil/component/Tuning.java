package org.trefoil.component;

import java.util.Set;

/** The attributes that change no row. */
public final class Tuning {
    private static final Set<String> BUFFERS =
            Set.of("bufferCapacity", "numberOfTapes", "sorterInitialCapacity", "hashTableSize");
    private static final Set<String> OTHER_SIZES = Set.of("runSize", "maxOpenFiles", "fetchSize");
    private static final Set<String> NOTES_AND_FOLDERS =
            Set.of("previewAttachment", "previewAttachmentCharset", "description", "tmpDirs");

    private Tuning() {}

    /** Whether it only sizes a node's work, so that one node can stand for another that differs in it. */
    public static boolean isSize(String attribute) {
        return BUFFERS.contains(attribute) || OTHER_SIZES.contains(attribute);
    }

    /** Whether no state depends on its parameters. Another name here would change the stamps of stored state. */
    static boolean isWithoutBearing(String attribute) {
        return BUFFERS.contains(attribute) || NOTES_AND_FOLDERS.contains(attribute);
    }
}
