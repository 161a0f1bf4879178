/** EDM's UNet. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.edm;

import org.apiguardian.api.API;
