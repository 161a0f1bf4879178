/** Pages through samples and answers. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.samples;

import org.apiguardian.api.API;
