/** Describes a network's forward pass as data, which the Python package runs as a PyTorch module. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.forward;

import org.apiguardian.api.API;
