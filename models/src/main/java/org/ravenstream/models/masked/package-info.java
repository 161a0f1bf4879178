/** Masked diffusion, over a matrix's sets or its cells. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.masked;

import org.apiguardian.api.API;
