/** A matrix, its panels and its layouts. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.matrix;

import org.apiguardian.api.API;
