/** Symbolic tensors, whose operations record TorchScript. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.tensor;

import org.apiguardian.api.API;
