/** Matrices as SVG. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.drawing;

import org.apiguardian.api.API;
