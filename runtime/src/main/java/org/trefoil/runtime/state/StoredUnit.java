package org.trefoil.runtime.state;

import org.trefoil.runtime.store.StoredFile;

import java.util.Map;

/** A unit as the manifest lists it: the digest of its stamp, and a file for each task. */
record StoredUnit(String generation, String stamp, Map<String, StoredFile> files) {}
