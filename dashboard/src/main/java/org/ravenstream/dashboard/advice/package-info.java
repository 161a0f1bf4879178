/** What to tell a user where there is nothing to show, and the commands that change that. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.dashboard.advice;

import org.apiguardian.api.API;
