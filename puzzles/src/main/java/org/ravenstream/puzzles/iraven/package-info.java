/** Generates and draws I-RAVEN puzzles. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.iraven;

import org.apiguardian.api.API;
