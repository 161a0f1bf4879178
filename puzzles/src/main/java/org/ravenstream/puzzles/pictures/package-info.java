/** Eight-choice puzzles as pixels. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.puzzles.pictures;

import org.apiguardian.api.API;
