/** Answers the Python package, so that rules, figures and plans are written once. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.notebook;

import org.apiguardian.api.API;
