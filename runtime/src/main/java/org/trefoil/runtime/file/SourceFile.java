package org.trefoil.runtime.file;

import java.nio.file.Path;

/**
 * One file of a reader, as it was when its records were hashed.
 *
 * @param first the ordinal of its first record
 * @param skipped how many of its records {@code skipRows} has passed
 */
record SourceFile(Path path, String name, long size, long modified, int first, int skipped) {}
