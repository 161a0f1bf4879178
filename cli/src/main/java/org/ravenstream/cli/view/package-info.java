/** What the terminal shows. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.cli.view;

import org.apiguardian.api.API;
