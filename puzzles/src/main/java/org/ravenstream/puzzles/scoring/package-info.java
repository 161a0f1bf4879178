/** Counts consistent and copied matrices. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.scoring;

import org.apiguardian.api.API;
