/** Embeddings, heads and solvers for any causal network. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.sequence;

import org.apiguardian.api.API;
