/**
 * What a rewritten graph does at run time. This package has the names that the transformer shares with it. The plugin and
 * the built-in runner call its jar, and a stock graph loads it from the project. See docs/state.md.
 */
package org.trefoil.runtime;
