/** Joins a network on grids to the solvers. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.diffusion;

import org.apiguardian.api.API;
