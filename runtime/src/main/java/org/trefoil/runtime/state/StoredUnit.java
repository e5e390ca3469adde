package org.trefoil.runtime.state;

import java.util.Map;
import org.trefoil.runtime.store.StoredFile;

/** A unit as the manifest lists it: the digest of its stamp, and a file for each task. */
record StoredUnit(String generation, String stamp, Map<String, StoredFile> files) {}
