/** Parameters, and the layers that several families use. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.layers;

import org.apiguardian.api.API;
