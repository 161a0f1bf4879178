/** The background process that holds a data directory's broker and registry. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.embedded;

import org.apiguardian.api.API;
