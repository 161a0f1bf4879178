/** Linear probes of a network's activations. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.probe;

import org.apiguardian.api.API;
