/** Charts as SVG and PDF. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.print;

import org.apiguardian.api.API;
