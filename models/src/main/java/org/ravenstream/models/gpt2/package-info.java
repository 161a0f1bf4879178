/** GPT-2. */
@API(status = API.Status.INTERNAL)
package org.ravenstream.models.gpt2;

import org.apiguardian.api.API;
