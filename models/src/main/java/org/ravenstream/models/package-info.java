/** The register of model families. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models;

import org.apiguardian.api.API;
