/** One training step after another, and the state to resume from. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.training;

import org.apiguardian.api.API;
