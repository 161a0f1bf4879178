/** Adam and Muon. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.optimisers;

import org.apiguardian.api.API;
