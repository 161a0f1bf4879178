/** Trains runs, and publishes their progress and checkpoints. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.trainer;

import org.apiguardian.api.API;
