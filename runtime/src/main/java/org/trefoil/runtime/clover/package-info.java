/**
 * The tasks on the Clover engine. It is on no registry, so this package reaches it by name, through {@link
 * org.trefoil.runtime.clover.Api}. All but {@link org.trefoil.runtime.clover.RunSettings} keeps to its public API.
 */
package org.trefoil.runtime.clover;
