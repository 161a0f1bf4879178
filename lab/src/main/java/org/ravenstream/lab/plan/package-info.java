/** Turns settings into a run's request. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.lab.plan;

import org.apiguardian.api.API;
