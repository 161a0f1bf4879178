/** Finds emergence, decline and collapse in a run's figures. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.evaluators.dynamics;

import org.apiguardian.api.API;
