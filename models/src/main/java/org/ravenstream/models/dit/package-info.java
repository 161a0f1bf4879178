/** DiT and SiT. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.dit;

import org.apiguardian.api.API;
