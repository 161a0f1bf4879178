/** ARII. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.arii;

import org.apiguardian.api.API;
