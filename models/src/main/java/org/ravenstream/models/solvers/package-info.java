/** The mathematics of sampling and inpainting, on any denoiser. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.solvers;

import org.apiguardian.api.API;
